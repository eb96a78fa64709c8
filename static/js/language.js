// Carries what was typed in a form over a switch of language, which loads the page again. Passwords and files stay behind.

const KEY = "typed";
const LEFT_BEHIND = "[type=hidden], [type=password], [type=file], [data-live] *";
const isTicked = (box) => box.matches("[type=checkbox], [type=radio]");

function boxes() {
  return [...document.querySelectorAll("main form[method=post]")].flatMap((form, index) =>
    [...form.querySelectorAll(":is(input, select, textarea)[name]")]
      .filter((box) => !box.matches(LEFT_BEHIND))
      .map((box) => [`${index} ${box.name} ${isTicked(box) ? box.value : ""}`, box]),
  );
}

const contentOf = (box) => (isTicked(box) ? box.checked : box.value);
const asLoaded = new Map(boxes().map(([name, box]) => [name, contentOf(box)]));
// What the page itself filled in may be in the old language. But a form that was refused holds the user's own text.
const isUsers = ([name, box]) => contentOf(box) !== asLoaded.get(name) || box.form.querySelector(".is-invalid, .alert-danger");

document.querySelector("[data-language]").addEventListener("click", () => {
  const typed = Object.fromEntries(boxes().filter(isUsers).map(([name, box]) => [name, contentOf(box)]));
  sessionStorage.setItem(KEY, JSON.stringify({ path: location.pathname, typed }));
});

const carried = JSON.parse(sessionStorage.getItem(KEY));
sessionStorage.removeItem(KEY);
for (const [name, box] of carried?.path === location.pathname ? boxes() : []) {
  if (!(name in carried.typed)) continue;
  box[isTicked(box) ? "checked" : "value"] = carried.typed[name];
  box.closest("details")?.setAttribute("open", "");
  for (const kind of ["input", "change"]) box.dispatchEvent(new Event(kind, { bubbles: true }));
}
