// Entering a result without the mouse: type a name or a start number, then Enter for a win or = for a draw.

import "./clock.js";
import { request, Source } from "./live.js";
import { openSheet } from "./sheet.js";
import { actionOf, inTurn, reportUnsaved, save } from "./staff.js";

const REFRESH_MS = 1000;
const WIN = "[data-first]";
const DRAW = "[data-first] + [data-draw]";
const form = document.getElementById("finder");
const box = form.elements.q;
const found = document.getElementById("found");
const list = new Source();

const typed = () => box.value.trim();
const addressOf = (q) => `${form.dataset.address}?${new URLSearchParams({ q })}`;
const choices = () => [...found.querySelectorAll("button:not([data-draw]), a")].filter((choice) => !choice.closest(".stale"));
const firstKey = () => choices()[0]?.closest("[data-key]").dataset.key;

// The first choice as it was when the typing was answered. Time, or another desk, can put a new match in its place.
let offered = {};
// What Enter could not settle, while it is still in the box.
let unsettled = "";
// Entries typed ahead are numbered. Those typed before a sheet could open may be its scores, so they name no winner.
let entered = 0;
let doubtfulUpTo = 0;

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
  // A second Enter must not score a match that nobody can have finished, nor choose between a last match and a new one.
  (first?.matches(".choice:not([data-doubtful])") ? first : box).focus();
}

async function bringBack(query) {
  box.value = unsettled = query;
  box.focus();
  box.select();
  await look();
}

const giveUp = (query) => reportUnsaved(`“${query}”`, () => bringBack(query));

// A quick typist's Enter arrives before the list does. The box is already free for the next number.
async function settle(query, choice, turn) {
  if (turn <= doubtfulUpTo) return giveUp(query);
  const { page } = await request(addressOf(query)).catch(() => ({}));
  const sure = page?.querySelector(`#found[data-sure] ${choice}`);
  if (sure?.matches("button")) return save(actionOf(sure));
  const sheet = document.getElementById(sure?.dataset.opens);
  if (sure || page?.querySelector("#found [data-opens]")) doubtfulUpTo = entered;
  if (sheet) {
    if (typed()) giveUp(typed());
    clear();
    return openSheet(sheet, sure.dataset.player);
  }
  if (typed() || !page?.getElementById("found")) return giveUp(query);
  await bringBack(query);
  if (unsettled === query) ask();
}

function enter(choice) {
  const query = typed();
  if (!query) return;
  if (found.dataset.query !== query) {
    clear();
    const turn = ++entered;
    inTurn(() => settle(query, choice, turn));
  } else if ("sure" in found.dataset && firstKey() === offered.key && found.querySelector(choice)) {
    found.querySelector(choice).click();
  } else {
    ask();
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  enter(WIN);
});

// A sheet that is on the desk is filled in there. The link leads to the match's page.
found.addEventListener("click", (event) => {
  const link = event.target.closest("[data-opens]");
  const sheet = document.getElementById(link?.dataset.opens);
  if (!sheet || sheet.matches(".stale")) return;
  event.preventDefault();
  clear();
  openSheet(sheet, link.dataset.player);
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
  document.querySelectorAll(":is(.match, .sheet).stale:not([data-result])").forEach((row) => explain(row).catch(() => {}));
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("[data-sheet] input") && event.key !== "Escape") return;
  if (event.key === "=" && (event.target === box || found.contains(event.target))) {
    event.preventDefault();
    return event.target === box ? enter(DRAW) : event.target.form?.querySelector("[data-draw]")?.click();
  }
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
