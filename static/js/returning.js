// At the door: finds a season's earlier players as their name is typed, without touching the form below.

import { request } from "./live.js";

const form = document.getElementById("returning");
const found = document.getElementById("returning-found");
const offline = document.getElementById("offline");
let turn = 0;

async function search() {
  const own = ++turn;
  try {
    const { page } = await request(`${form.action}?${new URLSearchParams(new FormData(form))}`, { headers: { "X-Poll": "1" } });
    // An answer that a later one has overtaken is out of date.
    if (own === turn) found.replaceChildren(...page.getElementById(found.id).childNodes);
    offline.hidden = true;
  } catch {
    offline.hidden = false;
  }
}

form.addEventListener("input", search);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await search();
  found.querySelector("a")?.focus();
});
