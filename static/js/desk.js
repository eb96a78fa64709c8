// Entering a result without the mouse: type a name or a start number, then Enter.

import "./clock.js";
import { search, searchNow } from "./staff.js";

const box = search.elements.q;
const found = document.getElementById("found");
const choices = () => [...found.querySelectorAll("button, a")].filter((choice) => !choice.closest("[inert]"));

// The first choice as it was when the typing was answered. Another desk's result can put a new match in its place.
const firstChoice = () => choices()[0]?.closest("[data-key]").dataset.key;
let offered = { query: found.dataset.query, key: firstChoice() };

document.addEventListener("live:updated", () => {
  if (found.dataset.query !== offered.query) offered = { query: found.dataset.query, key: firstChoice() };
});

function clear() {
  box.value = "";
  found.hidden = true;
  box.focus({ preventScroll: true });
  searchNow();
}

search.addEventListener("submit", async () => {
  // A quick typist's Enter arrives before the list does.
  if (found.dataset.query !== box.value.trim()) await searchNow();
  if (!box.value.trim() || found.dataset.query !== box.value.trim()) return;
  const [first] = choices();
  if ("sure" in found.dataset && firstChoice() === offered.key) first?.click();
  else first?.focus();
});

// After the form has been read and sent.
window.addEventListener("submit", (event) => found.contains(event.target) && clear());

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const stops = [box, ...choices()];
  const here = stops.indexOf(document.activeElement);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && here >= 0 && stops.length > 1) {
    event.preventDefault();
    stops.at((here + step) % stops.length).focus();
  } else if (event.key === "Escape") {
    clear();
  } else if (/^[\p{L}\d]$/u.test(event.key)) {
    box.focus();
  }
});
