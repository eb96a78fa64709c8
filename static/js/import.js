// The preview answers a form, so Back to it would show the browser's own error. Once it is confirmed, Back leads to an empty form.

document.addEventListener("submit", ({ submitter }) => {
  if (submitter?.name === "confirm") history.replaceState(null, "", location.href);
});
