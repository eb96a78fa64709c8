// Keeps each [data-live] part of the page current, by polling with an ETag.
// A part comes from the page's own address, or from the one in its data-src.
// A page whose parts are all data-live="asked" is not polled, and changes only when a script asks.

import { morph } from "./morph.js";

const POLL_MS = 1000;
const PATIENCE_MS = 5000;
const offline = document.getElementById("offline");

// Each window is a desk of its own, and its name outlasts a reload.
window.name ||= Math.random().toString(36).slice(2);
export const thisWindow = encodeURIComponent(window.name);

// The server's clock less this device's.
export let clockOffset = 0;

export async function request(address, options = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  try {
    const headers = { "X-Window": thisWindow, ...options.headers };
    const response = await fetch(address, { cache: "no-store", signal: abort.signal, ...options, headers });
    const offset = Date.parse(response.headers.get("Date")) - Date.now();
    // The header has whole seconds, so small differences are noise.
    if (Math.abs(offset - clockOffset) > 3000) clockOffset = offset;
    // As inert as a document of its own, and quicker to fill: no button looks for its form.
    const template = Object.assign(document.createElement("template"), { innerHTML: await response.text() });
    return { response, page: template.content };
  } finally {
    clearTimeout(timer);
  }
}

export const isPatch = (page) => Boolean(page.querySelector("[data-patch]"));

// An element loses the focus when it is moved.
function keepFocus(focused) {
  if (focused?.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

export class Source {
  constructor(address) {
    this.address = address;
    this.etag = "";
    this.turn = 0;
  }

  // `wanted` marks an update that the user asked for, which may move things.
  show(response, page, { wanted }) {
    this.turn += 1;
    this.etag = response.headers.get("ETag") ?? "";
    this.page = page;
    this.apply({ hold: !wanted });
  }

  // Shows an answer that holds only a few parts. It has no ETag, so the next poll brings whatever else has changed.
  patch(page) {
    const owesUpdate = this.wantedAt === this.turn;
    this.forget();
    document.dispatchEvent(new CustomEvent("live:arriving", { detail: page }));
    const focused = document.activeElement;
    for (const next of page.querySelectorAll("[data-patch] > [id], [data-live]:not([data-src])")) {
      const shown = document.getElementById(next.id);
      if (shown) morph(shown, next, { hold: false });
      this.page?.getElementById(next.id)?.replaceWith(next);
    }
    keepFocus(focused);
    document.dispatchEvent(new Event("live:updated"));
    if (owesUpdate) this.refresh({ wanted: true });
  }

  // Answers that are still on their way will be ignored.
  forget() {
    this.turn += 1;
  }

  apply(options) {
    // What a script adds to the page it may add to the new copy too, so that the two differ only in what is new.
    if (this.page) document.dispatchEvent(new CustomEvent("live:arriving", { detail: this.page }));
    const focused = document.activeElement;
    const pointedAt = options.hold ? document.querySelector("[data-live] :is(button, a, input):hover") : null;
    const top = pointedAt?.getBoundingClientRect().top;
    for (const next of this.page?.querySelectorAll("[data-live]") ?? []) {
      const shown = document.getElementById(next.id);
      if (shown && !next.dataset.src) morph(shown, next, options);
    }
    // Where games are stacked, one that grows would push the next from under the pointer.
    if (pointedAt?.isConnected) scrollBy({ top: pointedAt.getBoundingClientRect().top - top, behavior: "instant" });
    keepFocus(focused);
    document.dispatchEvent(new Event("live:updated"));
  }

  async refresh({ wanted = false } = {}) {
    if (wanted) this.wantedAt = ++this.turn;
    const { turn } = this;
    const headers = { "X-Poll": "1", ...(this.etag && !wanted && { "If-None-Match": this.etag }) };
    try {
      const { response, page } = await request(this.address ?? location.href, { headers });
      // Signed out, or the page is gone: show whatever is there now.
      if (response.redirected || [403, 404].includes(response.status)) return location.reload();
      offline.hidden = response.status < 500;
      // An answer that set out before a newer one arrived is out of date.
      if (response.status === 200 && turn === this.turn) this.show(response, page, { wanted });
    } catch {
      offline.hidden = false;
    }
  }

  async poll() {
    const started = Date.now();
    await this.refresh();
    setTimeout(() => this.poll(), Math.max(100, POLL_MS - (Date.now() - started)));
  }
}

export const thisPage = new Source();

for (const part of document.querySelectorAll("[data-live][data-src]")) new Source(part.dataset.src).poll();
if (document.querySelector("[data-live]:not([data-src], [data-live=asked])")) thisPage.poll();

// Rows that were held still catch up when the pointer leaves them.
document.addEventListener("pointerout", (event) => {
  const list = event.target.closest?.("[data-hold]");
  if (list && !list.contains(event.relatedTarget)) setTimeout(() => thisPage.apply({ hold: true }));
});
