// On staff pages: notices, buttons that save without a reload, and searching as you type.

import { request, thisPage } from "./live.js";

const NOTICE_MS = 7000;
const notices = document.getElementById("notices");
export const search = document.querySelector("form[data-search]");
const sending = new WeakSet();

function fadeLater(notice) {
  if (notice.classList.contains("success")) setTimeout(() => notice.remove(), NOTICE_MS);
}

function reportUnsaved(action, cause = "") {
  const notice = document.getElementById("unsaved").content.firstElementChild.cloneNode(true);
  notice.querySelector("b").textContent = `${action.label} ${cause}`;
  // Sending it again is safe: the server does nothing twice.
  notice.querySelector("[data-retry]").addEventListener("click", () => {
    notice.remove();
    send(action);
  });
  notices.append(notice);
}

async function send(action) {
  const { address, body, row } = action;
  if (sending.has(row)) return;
  sending.add(row);
  row.setAttribute("aria-busy", "true");
  try {
    const { response, page } = await request(address, { method: "POST", body });
    if (!response.ok) return reportUnsaved(action, page.querySelector("[data-cause]")?.textContent);
    if (new URL(response.url).pathname !== location.pathname) return location.assign(response.url);
    thisPage.show(response, page, { wanted: true });
    notices.querySelectorAll(".notice:not(.unsaved)").forEach((notice) => notice.remove());
    for (const notice of page.querySelectorAll("#notices .notice")) fadeLater(notices.appendChild(notice));
    // The next name can be typed straight over the last one.
    if (search?.dataset.results && search.elements.q.value) {
      search.elements.q.focus();
      search.elements.q.select();
    }
  } catch {
    reportUnsaved(action);
  } finally {
    sending.delete(row);
    row.removeAttribute("aria-busy");
  }
}

notices.querySelectorAll(".notice").forEach(fadeLater);
notices.addEventListener("click", (event) => event.target.closest("[data-dismiss]")?.closest(".notice").remove());

// By the second half of a double click or tap, another button may have taken the first one's place.
document.addEventListener("click", (event) => event.detail > 1 && event.target.closest("button") && event.preventDefault());

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!form.matches("[data-quick]")) return;
  event.preventDefault();
  const body = new FormData(form);
  if (button.name) body.set(button.name, button.value);
  const address = button.getAttribute("formaction") ?? form.getAttribute("action");
  send({ address, body, row: button.parentElement, label: (button.ariaLabel || button.textContent).trim() });
});

export function searchNow() {
  const query = new URLSearchParams([...new FormData(search)].filter(([, value]) => value)).toString();
  history.replaceState(null, "", location.pathname + (query && `?${query}`));
  return thisPage.refresh({ wanted: true });
}

search?.addEventListener("input", searchNow);
search?.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!search.dataset.results) return;
  await searchNow();
  document.querySelector(search.dataset.results)?.focus();
});
