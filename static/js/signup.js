// The sign-up forms of an event with categories: an age ticks the categories that it fits, and a category shows its games.
// The server works out the same without this script.

const form = document.querySelector("form.signup");
const boxes = (name) => [...form.querySelectorAll(`input[name="${name}"]`)];
const factsOf = (box) => box.labels[0].querySelector("span").dataset;

function followAge(years) {
  for (const box of boxes("categories")) {
    const { from, to } = factsOf(box);
    if (from || to) box.checked = years >= Number(from) && (!to || years <= Number(to));
  }
  form.elements.age.value = years < 18 ? "minor" : "adult";
}

function showGames({ tick }) {
  const chosen = boxes("categories").filter((box) => box.checked).map((box) => box.value);
  const games = boxes("games").map((box) => [box, factsOf(box).onlyFor]).filter(([, category]) => category);
  for (const [box, category] of games) {
    const row = box.closest(".form-check");
    const open = chosen.includes(category);
    const isOnlyGame = games.filter(([, other]) => other === category).length === 1;
    if (tick && open === row.hidden) box.checked = open && isOnlyGame;
    // A box that came ticked stays in sight, beside the error that may be about it.
    row.hidden = !open && !box.checked;
  }
}

form.addEventListener("input", ({ target }) => {
  if (target.name === "years" && /^\d+$/.test(target.value.trim())) followAge(Number(target.value));
  if (["years", "categories"].includes(target.name)) showGames({ tick: true });
});
addEventListener("pageshow", () => showGames({ tick: false }));
document.addEventListener("live:updated", () => showGames({ tick: false }));
