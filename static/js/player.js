// A player's own page buzzes when they are called, and chimes too if they have asked for that.

import "./clock.js";
import { allowSound, chime } from "./chime.js";

const BUZZ_MS = [400, 150, 400, 150, 400];
const currentCall = () => document.querySelector("[data-call]")?.dataset.call;
// Whoever has just opened the page is looking at it.
let known = currentCall();
let chimes = false;

const showChoice = () => document.getElementById("alert-me")?.setAttribute("aria-pressed", chimes);

function alertPlayer() {
  // Browsers refuse until the page has been touched.
  if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(BUZZ_MS);
  if (chimes) chime();
}

document.addEventListener("click", (event) => {
  if (!event.target.closest("#alert-me")) return;
  chimes = !chimes;
  showChoice();
  if (!chimes) return;
  allowSound();
  alertPlayer();
});

document.addEventListener("live:updated", () => {
  showChoice();
  const call = currentCall();
  if (call && call !== known) alertPlayer();
  known = call;
});
