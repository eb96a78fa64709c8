// While the public pages are off, waits for them to come back. A plain reload would strand the page if the Wi-Fi failed.

const POLL_MS = 2000;
const PATIENCE_MS = 5000;

async function poll() {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), PATIENCE_MS);
  const response = await fetch(location.href, { method: "HEAD", cache: "no-store", signal: abort.signal }).catch(() => null);
  if (response?.ok) location.reload();
  else setTimeout(poll, POLL_MS);
}

setTimeout(poll, POLL_MS);
