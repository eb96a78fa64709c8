// The door's blank form is saved without a reload, and emptied for the next person.
// If the answer is no patch (a fault, a question, or a form that has changed), it is sent again plainly to show that.

import { isPatch, request, thisPage } from "./live.js";
import { inTurn, reportUnsaved } from "./staff.js";

const form = document.querySelector("form.signup");

async function send() {
  const options = { method: "POST", body: new FormData(form), headers: { "X-Quick": "1" } };
  const { response, page } = await inTurn(() => request(form.action, options)).catch(() => ({}));
  document.querySelector("#notices .unsaved")?.remove();
  if (!response) {
    const name = `${form.elements.first_name.value} ${form.elements.last_name.value}`;
    return reportUnsaved(name, () => form.querySelector("button").click());
  }
  if (!isPatch(page)) return form.submit();
  form.reset();
  for (const details of form.querySelectorAll("details")) details.open = false;
  thisPage.patch(page);
  history.replaceState(null, "", response.headers.get("Content-Location"));
  form.elements.first_name.focus({ preventScroll: true });
  scrollTo({ top: 0, behavior: "instant" });
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  await send();
  form.removeAttribute("aria-busy");
});
