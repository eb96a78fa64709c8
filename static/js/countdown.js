// Counts down to each [data-due]. The server does the accepting, so the pages depend on no clock.

import { clockOffset } from "./live.js";

function tick() {
  for (const timer of document.querySelectorAll("[data-due]")) {
    timer.textContent = `${Math.max(0, Math.floor(timer.dataset.due - (Date.now() + clockOffset) / 1000))}\u00a0s`;
  }
}

tick();
setInterval(tick, 1000);
document.addEventListener("live:updated", tick);
