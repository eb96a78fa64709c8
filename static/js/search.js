// A form[data-search] searches the page's live parts as you type, or with data-search="asked" when it is sent.
// What is typed stays out of the address, which the browser would remember after that person is erased.

import { thisPage } from "./live.js";

// A poll may bring the form, once its list has grown long.
const searchForm = () => document.querySelector("form[data-search]");

function showFound(query) {
  thisPage.address = `${location.pathname}?${query}`;
  const filters = new URLSearchParams([...query].filter(([name]) => name !== "q")).toString();
  try {
    history.replaceState({ typed: query.get("q") }, "", location.pathname + (filters && `?${filters}`));
  } catch {
    // Safari allows 100 calls in 30 seconds. The search goes on, and only the address bar lags.
  }
  return thisPage.refresh({ wanted: true });
}

const searchWith = (form) => showFound(new URLSearchParams([...new FormData(form)].filter(([, value]) => value)));

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-search]");
  if (form && form.dataset.search !== "asked") searchWith(form);
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form !== searchForm()) return;
  event.preventDefault();
  await searchWith(form);
  if (form.dataset.results) document.querySelector(form.dataset.results)?.focus();
});

// The links that sort the list or turn its page carry the search.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='?']");
  const query = new URLSearchParams(link?.search);
  if (!query.has("q") || !searchForm()) return;
  event.preventDefault();
  if (!query.get("q")) searchForm().elements.q.value = "";
  showFound(query);
  if (link.hash) document.querySelector(link.hash)?.scrollIntoView();
});

// After Back or a reload.
if (history.state?.typed && searchForm()) {
  searchForm().elements.q.value = history.state.typed;
  showFound(new URLSearchParams([...new URLSearchParams(location.search), ["q", history.state.typed]]));
}
