// Time at the board is counted here, so that the pages themselves depend on no clock and can be shared.

import { clockOffset } from "./live.js";

const NEW_CALL_SECONDS = 60;

// In a list, "14:55" would read as a time of day.
function timeLeft(seconds, style) {
  if (style === "minutes") return `${Math.ceil(seconds / 60)}\u00a0min`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

// The laptop's time and zone: a television's own are often wrong.
function timeIn(timeZone) {
  const now = new Date(Date.now() + clockOffset), style = { hour: "2-digit", minute: "2-digit" };
  try {
    return now.toLocaleTimeString("en-GB", { ...style, timeZone });
  } catch {
    // An old browser may not know the zone.
    return now.toLocaleTimeString("en-GB", style);
  }
}

// Writing the same text again would have the page laid out and painted for nothing.
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function tick(page) {
  for (const match of page.querySelectorAll("[data-called]")) {
    const seconds = Math.max(0, (Date.now() + clockOffset) / 1000 - match.dataset.called);
    match.classList.toggle("new-call", seconds < NEW_CALL_SECONDS);
    match.classList.toggle("overdue", seconds > 60 * (match.dataset.limit || Infinity));
    const minutes = match.querySelector("[data-minutes]");
    if (minutes) write(minutes, `${Math.floor(seconds / 60)}′`);
    const left = match.querySelector("[data-left]");
    if (left) write(left, timeLeft(Math.max(0, Math.ceil(60 * match.dataset.limit - seconds)), left.dataset.left));
  }
  for (const clock of page.querySelectorAll("time[data-zone]")) write(clock, timeIn(clock.dataset.zone));
}

tick(document);
setInterval(tick, 1000, document);
document.addEventListener("live:arriving", (event) => tick(event.detail));
