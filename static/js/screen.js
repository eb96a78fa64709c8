// Rotates the projector's views. The leading ones come round between each of the others.

import "./clock.js";
import { fit } from "./fit.js";
import { request } from "./live.js";

const FINISH_MS = 10_000;

const stage = document.getElementById("stage");
const slides = () => [...stage.querySelectorAll(".slide")];
let current = slides()[0]?.dataset.key;
let opening = current;
let lastOther = null;

// An update brings the server's choice of view, which is put right before anything is painted.
function show() {
  const keys = slides().map((slide) => slide.dataset.key);
  // A new opening view, such as the podium, does not wait its turn.
  if (keys[0] !== opening || !keys.includes(current)) current = opening = keys[0];
  for (const slide of slides()) slide.hidden = slide.dataset.key !== current;
  fit(stage);
}

function advance() {
  const keys = (leads) => slides().filter((slide) => "leads" in slide.dataset === leads).map((slide) => slide.dataset.key);
  const [leading, others] = [keys(true), keys(false)];
  if (others.includes(current)) lastOther = current;
  const nextLeading = leading[leading.indexOf(current) + 1];
  current = nextLeading ?? others[(others.indexOf(lastOther) + 1) % others.length] ?? leading[0];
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
addEventListener("resize", show);
setInterval(advance, 1000 * stage.dataset.seconds);
document.addEventListener("live:updated", show);
