// Time at the board is counted here, so that the pages themselves depend on no clock and can be shared.

import { clockOffset } from "./live.js";

const NEW_CALL_SECONDS = 60;

function tick() {
  for (const match of document.querySelectorAll("[data-called]")) {
    const seconds = Math.max(0, (Date.now() + clockOffset) / 1000 - match.dataset.called);
    match.classList.toggle("new-call", seconds < NEW_CALL_SECONDS);
    match.classList.toggle("overdue", seconds > 60 * (match.dataset.limit || Infinity));
    const minutes = match.querySelector("[data-minutes]");
    if (minutes) minutes.textContent = `${Math.floor(seconds / 60)}′`;
  }
}

tick();
setInterval(tick, 1000);
document.addEventListener("live:updated", tick);
