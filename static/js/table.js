// A board's page: sends its forms until they get through, and takes the kiosk back to its list.

import "./countdown.js";
import { request, thisPage } from "./live.js";
import "./sheet.js";

const RETRY_MS = 2000;
const KIOSK_AFTER_SENDING_MS = 6000;
const KIOSK_IDLE_MS = 45000;
const [fault, unsent] = ["fault", "unsent"].map((id) => document.getElementById(id));
const kiosk = document.querySelector("[data-kiosk]");
const sending = new Set();
let leaving;

// Without a connection the list would be the browser's error page, which never comes back.
function backToListIn(delay) {
  clearTimeout(leaving);
  if (!kiosk) return;
  leaving = setTimeout(() => {
    if (sending.size || !document.getElementById("offline").hidden) backToListIn(RETRY_MS);
    else location.replace(kiosk.href);
  }, delay);
}

// Sending again is safe: the form names the match as it was, and the server does nothing twice.
async function deliver(body) {
  for (;;) {
    const answer = await request(location.href, { method: "POST", body }).catch(() => null);
    if (answer && answer.response.status < 500) return answer;
    unsent.hidden = false;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (sending.has(form)) return;
  const body = new URLSearchParams(new FormData(form));
  sending.add(form);
  fault.hidden = true;
  markBusy();
  const { response, page } = await deliver(body);
  sending.delete(form);
  markBusy();
  unsent.hidden = !sending.size;
  if (response.ok) {
    form.querySelector("[data-clear]")?.click();
    form.reset();
    form.closest("details")?.removeAttribute("open");
    backToListIn(KIOSK_AFTER_SENDING_MS);
    scrollTo(0, 0);
  } else {
    fault.textContent = page.querySelector("[data-fault]")?.textContent ?? unsent.textContent;
    fault.hidden = false;
  }
  thisPage.show(response, page, { wanted: true });
});

function markBusy() {
  for (const form of document.forms) {
    form.inert = sending.has(form);
    if (form.inert) form.setAttribute("aria-busy", "true");
    else form.removeAttribute("aria-busy");
  }
}

document.addEventListener("live:updated", () => {
  // Places half entered for a match that has changed are of no use.
  document.querySelector("[data-overtaken]")?.closest("details").remove();
  markBusy();
});

for (const name of ["pointerdown", "keydown"]) {
  document.addEventListener(name, () => {
    if (fault) fault.hidden = true;
    backToListIn(KIOSK_IDLE_MS);
  });
}
backToListIn(KIOSK_IDLE_MS);
