// Entering a result without the mouse: type a name or a start number, then Enter.

import "./clock.js";
import { request, Source } from "./live.js";
import { actionOf, inTurn, reportUnsaved, save } from "./staff.js";

const REFRESH_MS = 1000;
const form = document.getElementById("finder");
const box = form.elements.q;
const found = document.getElementById("found");
const list = new Source();

const typed = () => box.value.trim();
const addressOf = (q) => `${form.dataset.address}?${new URLSearchParams({ q })}`;
const choices = () => [...found.querySelectorAll("button, a")].filter((choice) => !choice.closest(".stale"));
const firstKey = () => choices()[0]?.closest("[data-key]").dataset.key;

// The first choice as it was when the typing was answered. Time, or another desk, can put a new match in its place.
let offered = {};
// What Enter could not settle, while it is still in the box.
let unsettled = "";

function look() {
  list.address = addressOf(typed());
  if (typed()) return list.refresh({ wanted: true });
  list.forget();
  found.replaceChildren();
  found.hidden = true;
  found.dataset.query = "";
  offered = {};
}

function clear() {
  box.value = unsettled = "";
  box.focus({ preventScroll: true });
  look();
}

// Leaves the choice to the user. The text is selected, so that the next number is not added to it.
function ask() {
  unsettled = typed();
  box.select();
  const [first] = choices();
  // A second Enter must not score a match that nobody can have finished.
  (first?.matches("button:not([data-unplayed])") ? first : box).focus();
}

async function bringBack(query) {
  box.value = unsettled = query;
  box.focus();
  box.select();
  await look();
}

const giveUp = (query) => reportUnsaved(`“${query}”`, () => bringBack(query));

// A quick typist's Enter arrives before the list does. The box is already free for the next number.
async function settle(query) {
  const { page } = await request(addressOf(query)).catch(() => ({}));
  const sure = page?.querySelector("#found[data-sure] button");
  if (sure) return save(actionOf(sure));
  if (typed() || !page?.getElementById("found")) return giveUp(query);
  await bringBack(query);
  if (unsettled === query) ask();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const query = typed();
  if (!query) return;
  if (found.dataset.query !== query) {
    clear();
    inTurn(() => settle(query));
  } else if ("sure" in found.dataset && firstKey() === offered.key) {
    choices()[0].click();
  } else {
    ask();
  }
});

box.addEventListener("input", (event) => {
  // Typed over, as opposed to added to or rubbed out.
  if (unsettled && event.data === box.value) giveUp(unsettled);
  unsettled = "";
  look();
});
setInterval(() => typed() && list.refresh(), REFRESH_MS);
look();

// After the form has been read and sent.
window.addEventListener("submit", (event) => found.contains(event.target) && clear());

// A row that is held under the pointer after another desk has decided it says who won.
async function explain(row) {
  row.dataset.result = "";
  const { page } = await request(`match/${row.dataset.key}/`, { headers: { "X-Poll": "1" }, redirect: "error" });
  if (row.matches(".stale")) row.dataset.result = page.querySelector("[data-result]")?.textContent ?? "";
}

document.addEventListener("live:updated", () => {
  if (found.dataset.query !== offered.query) offered = { query: found.dataset.query, key: firstKey() };
  document.querySelectorAll(".match.stale:not([data-result])").forEach((row) => explain(row).catch(() => {}));
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const stops = [box, ...choices()];
  const here = stops.indexOf(document.activeElement);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && here >= 0 && stops.length > 1) {
    event.preventDefault();
    stops[(here + step + stops.length) % stops.length].focus();
  } else if (event.key === "Escape") {
    clear();
  } else if (/^[\p{L}\d]$/u.test(event.key)) {
    box.focus();
  }
});
