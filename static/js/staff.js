// On staff pages: notices, and buttons that save without a reload.

import "./half_typed.js";
import "./search.js";
import { isPatch, request, thisPage, thisWindow } from "./live.js";

const NOTICE_MS = 7000;
const notices = document.getElementById("notices");
const search = document.querySelector("form[data-search]");
const sending = new WeakSet();
let queue = Promise.resolve();
let queued = 0;

function fadeLater(notice) {
  if (notice.matches(".success, .info")) setTimeout(() => notice.remove(), NOTICE_MS);
}

export function reportUnsaved(what, retry) {
  const notice = document.getElementById("unsaved").content.firstElementChild.cloneNode(true);
  notice.querySelector("b").textContent = what;
  notice.querySelector("[data-retry]").addEventListener("click", () => {
    notice.remove();
    retry();
  });
  notices.append(notice);
}

// Runs jobs one at a time, so that on a slow connection they are saved, and answered, in the order of entry.
export function inTurn(job) {
  queued += 1;
  const done = queue.then(job).finally(() => (queued -= 1));
  queue = done.catch(console.error);
  return done;
}

// What pressing a form's button sends. Its label, for "Not saved", includes each data-about around the button.
export function actionOf(button) {
  const body = new FormData(button.form);
  if (button.name) body.set(button.name, button.value);
  // A row that is rendered once for every desk holds no token of its own.
  const token = document.querySelector("[name=csrfmiddlewaretoken]");
  if (!body.has(token.name)) body.set(token.name, token.value);
  const label = [button.dataset.label ?? button.getAttribute("aria-label") ?? button.textContent.trim()];
  for (let part = button; (part = part.parentElement.closest("[data-about]")); ) label.unshift(part.dataset.about);
  const address = button.getAttribute("formaction") ?? button.form.getAttribute("action");
  return { address, body, label: label.join(" · "), draft: button.closest("[data-draft]") };
}

const leavingLosesWork = (action) =>
  queued > 1 ||
  notices.querySelector(".unsaved") ||
  document.querySelector("#finder input")?.value ||
  [...document.querySelectorAll("[data-draft]")].some((draft) => draft !== action.draft);

// To be run in its turn. Sending it again is safe: the server does nothing twice.
export async function save(action, { again = false } = {}) {
  const fail = (page) => {
    const cause = page?.querySelector("[data-cause]")?.textContent;
    reportUnsaved(cause ? `${action.label}. ${cause}` : action.label, () => inTurn(() => save(action, { again: true })));
  };
  const options = { method: "POST", body: action.body, headers: { "X-Quick": "1" } };
  const { response, page } = await request(action.address, options).catch(() => ({}));
  if (!response?.ok) return fail(page);
  const answered = new URL(response.headers.get("Content-Location") ?? response.url, location.href);
  if (answered.pathname !== location.pathname) {
    if (leavingLosesWork(action) && !again) return fail(page);
    action.draft?.removeAttribute("data-draft");
    return void setTimeout(() => location.assign(answered));
  }
  // A sheet that the answer still has was refused, and keeps what was entered.
  if (action.draft && !page.getElementById(action.draft.id)) action.draft.removeAttribute("data-draft");
  if (isPatch(page)) {
    thisPage.patch(page);
  } else if (search && (search.elements.q.value || answered.search !== location.search)) {
    // The answer is the list at its address, which knows nothing of the search.
    thisPage.refresh({ wanted: true });
  } else {
    thisPage.show(response, page, { wanted: true });
  }
  notices.querySelectorAll(".notice:not(.error, .info)").forEach((notice) => notice.remove());
  for (const notice of page.querySelectorAll("#notices .notice")) fadeLater(notices.appendChild(notice));
  // The next name can be typed straight over the last one.
  if (search?.elements.q.value) {
    search.elements.q.focus();
    search.elements.q.select();
  }
}

window.addEventListener("beforeunload", (event) => queued && event.preventDefault());

// A plain form or link sends no header of ours, so a cookie says which window it was in.
for (const leaving of ["submit", "beforeunload"]) {
  window.addEventListener(leaving, () => (document.cookie = `window=${thisWindow}; path=/; SameSite=Lax`));
}

notices.querySelectorAll(".notice").forEach(fadeLater);
notices.addEventListener("click", (event) => event.target.closest("[data-dismiss]")?.closest(".notice").remove());

// Safari before 15.4 has no event.submitter. Submitting with the keyboard clicks the button too.
let pressed;
document.addEventListener("click", (event) => {
  pressed = event.target.closest("button");
  // By the second half of a double click or tap, another button may have taken the first one's place.
  if (pressed && event.detail > 1) event.preventDefault();
});

document.addEventListener("submit", async (event) => {
  if (!event.target.matches("[data-quick]")) return;
  event.preventDefault();
  const button = event.submitter ?? pressed;
  const [row, action] = [button.closest("[data-sheet]") ?? button.parentElement, actionOf(button)];
  if (sending.has(row)) return;
  sending.add(row);
  row.setAttribute("aria-busy", "true");
  await inTurn(() => save(action));
  sending.delete(row);
  row.removeAttribute("aria-busy");
});
