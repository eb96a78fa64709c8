// Tells the server which codes go on paper, so that it can warn when the hall's address changes.

const form = document.getElementById("printed");

window.addEventListener("beforeprint", () => {
  const body = new FormData(form);
  body.set("codes", [...document.querySelectorAll("[data-code]")].map((code) => code.dataset.code).join());
  if (body.get("codes")) navigator.sendBeacon(form.action, body);
});
