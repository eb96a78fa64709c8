// Remembers whose phone this is, so that the QR code leads straight to their page.

import "./live.js";

const key = `turniej/${document.getElementById("phone").dataset.event}`;

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    // Some browsers forbid storage. The name is then picked each time.
  }
}

if (document.querySelector(".picker")) {
  const own = withStorage((storage) => storage.getItem(key));
  const link = own && document.querySelector(`.picker [data-key="${CSS.escape(own)}"]`);
  if (link && location.hash !== "#choose") location.replace(link.href);
  document.addEventListener("click", (event) => {
    const picked = event.target.closest(".picker a");
    if (picked) withStorage((storage) => storage.setItem(key, picked.dataset.key));
  });
}
