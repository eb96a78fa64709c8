// A button with data-copy="ID" copies that box's text, or that element with its formatting, and then says data-copied.
// A hall's plain http has no clipboard API, so the thing is selected and copied as by hand.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copy);
  if (source.select) {
    source.select();
  } else {
    getSelection().selectAllChildren(source);
    document.addEventListener("copy", (copying) => copyBareMarkup(copying, source), { once: true });
  }
  if (!document.execCommand("copy")) return;
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.copied;
  setTimeout(() => { button.textContent = button.dataset.label; }, 2500);
});

// Left to itself, the browser would paste this page's colours and fonts too.
function copyBareMarkup(copying, source) {
  copying.clipboardData.setData("text/html", source.innerHTML);
  copying.clipboardData.setData("text/plain", source.innerText);
  copying.preventDefault();
}
