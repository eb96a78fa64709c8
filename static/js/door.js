// Ticking several people. A box with data-all ticks every box in sight whose data-column has the same name.
// Ticks in the list are kept here, because a search takes rows out of the page.

const bar = document.getElementById("ticked");
const several = document.getElementById("several");
const ticked = new Set();
const column = (name) => [...document.querySelectorAll(`[data-column="${name}"]`)];

function show() {
  for (const box of column("people")) box.checked = ticked.has(box.value);
  for (const all of document.querySelectorAll("[data-all]")) {
    const boxes = column(all.dataset.all);
    all.checked = boxes.length > 0 && boxes.every((box) => box.checked);
  }
  if (!bar) return;
  bar.closest(".page").classList.toggle("no-ticks", several?.checked === false);
  // Asking for the boxes brings the bar too, since “Everyone shown” is on it.
  bar.hidden = ticked.size === 0 && !several?.checked;
  for (const button of bar.querySelectorAll("button")) button.disabled = ticked.size === 0;
  bar.querySelector("output").value = ticked.size;
}

document.addEventListener("change", ({ target }) => {
  const { checked } = target;
  for (const box of target.dataset.all ? column(target.dataset.all) : [target]) {
    if (target.dataset.all) box.checked = checked;
    if (box.dataset.column === "people") ticked[checked ? "add" : "delete"](box.value);
  }
  show();
});
document.addEventListener("live:updated", show);

// As "1-3.7", since thousands of numbers must fit in an address.
function inRuns(numbers) {
  const runs = [];
  for (const number of [...numbers].map(Number).sort((a, b) => a - b)) {
    if (runs.at(-1)?.at(-1) === number - 1) runs.at(-1)[1] = number;
    else runs.push([number]);
  }
  return runs.map((run) => run.join("-")).join(".");
}

bar?.addEventListener("formdata", ({ formData }) => formData.set("people", inRuns(ticked)));
bar?.querySelector("[data-untick]").addEventListener("click", () => {
  ticked.clear();
  show();
});
