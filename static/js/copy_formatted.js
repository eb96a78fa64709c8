// Copies a part of the page with its tables and bold type, and without the page's colours.
// Plain http has no navigator.clipboard, so this answers the browser's own copy command.

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy-formatted]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copyFormatted);
  const fill = (copying) => {
    copying.clipboardData.setData("text/html", source.innerHTML);
    copying.clipboardData.setData("text/plain", source.innerText);
    copying.preventDefault();
  };
  // Safari copies only when something is selected. If the command fails, the selection stays for Ctrl+C.
  getSelection().selectAllChildren(source);
  document.addEventListener("copy", fill, { once: true });
  if (!document.execCommand("copy")) return;
  getSelection().removeAllRanges();
  for (const status of document.querySelectorAll("[data-copied]")) {
    status.textContent = status === button.previousElementSibling ? status.dataset.copied : "";
  }
});
