// Rotates the projector's views. A view is one page of a slide.
// The leading slides come round between each of the other views, and the top of the main table keeps coming back.

import "./clock.js";
import { fit } from "./fit.js";
import { request } from "./live.js";
import { cutIntoPages, rowsOf, showPage } from "./pages.js";

const FINISH_MS = 10_000;
const TOP_EVERY_SECONDS = 120;
// A long leading list lets another view in after this many pages.
const LEADING_IN_A_ROW = 4;

const stage = document.getElementById("stage");
const slides = () => [...stage.querySelectorAll(".slide")];
const keysOf = (selector) => slides().filter((slide) => slide.matches(selector)).map((slide) => slide.dataset.key);
// How each list is cut, by key. A cut lasts for one pass through the list, so that no name slips between two pages.
const cuts = new Map();
let current, opening;
// The last view of each kind. `inTurn` is the last that was not the top of a table, put in out of turn.
let lastLeading, lastOther, lastTop, inTurn;
let viewsSinceTop = 0;

const isTop = (view) => view.page === 0 && keysOf("[data-recurs]").includes(view.key);

function takeTurn(view) {
  current = inTurn = view;
  if (keysOf("[data-leads]").includes(view.key)) lastLeading = view;
  else lastOther = view;
  if (view.page === 0) cuts.delete(view.key);
}

function showList(slide, box) {
  const madeFor = [rowsOf(box).length, box.clientWidth, box.clientHeight].join();
  if (cuts.get(current.key)?.madeFor !== madeFor) cuts.set(current.key, { ...cutIntoPages(box), madeFor });
  const cut = cuts.get(current.key);
  current.page = Math.min(current.page, cut.pages - 1);
  showPage(box, cut, current.page);
  slide.querySelector("[data-page]").textContent = cut.pages > 1 ? `${current.page + 1}/${cut.pages}` : "";
}

// An update brings the server's choice of view, which is put right before anything is painted.
function show() {
  const keys = keysOf("*");
  if (!keys.length) return;
  // A new opening view, such as the podium, does not wait its turn.
  if (keys[0] !== opening || !keys.includes(current.key)) takeTurn({ key: (opening = keys[0]), page: 0 });
  for (const slide of slides()) slide.hidden = slide.dataset.key !== current.key;
  const slide = slides()[keys.indexOf(current.key)], box = slide.querySelector("[data-list]");
  if (box) showList(slide, box);
  fit(stage);
}

// The view after this one among those slides, or nothing after their last.
function after(view, keys) {
  if (keys.includes(view?.key) && view.page + 1 < cuts.get(view.key)?.pages) return { ...view, page: view.page + 1 };
  const key = keys[keys.indexOf(view?.key) + 1];
  return key && { key, page: 0 };
}

function nextInTurn() {
  const [leading, others] = [keysOf("[data-leads]"), keysOf(":not([data-leads])")];
  const next = (view, keys) => after(view, keys) ?? after(null, keys);
  const givesWay = inTurn === lastLeading && (!after(inTurn, leading) || (inTurn.page + 1) % LEADING_IN_A_ROW === 0);
  return (givesWay && next(lastOther, others)) || next(lastLeading, leading) || next(lastOther, others);
}

function advance() {
  const next = nextInTurn(), tops = keysOf("[data-recurs]");
  if (!next) return;
  viewsSinceTop = isTop(current) ? 1 : viewsSinceTop + 1;
  // One view early, since a browser's timer may run late.
  if (tops.length && !isTop(next) && (viewsSinceTop + 1) * stage.dataset.seconds >= TOP_EVERY_SECONDS) {
    lastTop = tops[(tops.indexOf(lastTop) + 1) % tops.length];
    current = { key: lastTop, page: 0 };
  } else {
    takeTurn(next);
  }
  show();
}

// The forecast moves while the event stays as it is, so it has an address of its own.
async function showFinish() {
  const finish = document.getElementById("finish");
  const answer = await request(finish.dataset.address).catch(() => null);
  finish.textContent = answer?.page.getElementById("finish")?.textContent ?? "";
}

// A season's projector has none.
if (document.getElementById("finish")) {
  showFinish();
  setInterval(showFinish, FINISH_MS);
}
show();
addEventListener("resize", () => {
  cuts.clear();
  show();
});
setInterval(advance, 1000 * stage.dataset.seconds);
document.addEventListener("live:updated", show);
