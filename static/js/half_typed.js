// Holds back a form with a half-typed date or time. The browser would post it as a blank,
// which the server cannot tell from a box that was emptied on purpose.

function holdBack(event) {
  const box = [...event.target.elements].find((element) => element.validity?.badInput);
  if (!box) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  box.closest("details")?.setAttribute("open", "");
  // With no words of ours, the browser gives its own.
  box.setCustomValidity(box.dataset.halfTyped ?? "");
  box.reportValidity();
  for (const name of ["input", "blur"]) box.addEventListener(name, () => box.setCustomValidity(""), { once: true });
}

document.addEventListener("submit", holdBack, { capture: true });
