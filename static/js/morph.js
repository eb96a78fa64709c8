// Brings a part of the page up to date without rebuilding it, so focus, typed text and scrolling stay.
// Children are matched by data-key. While the pointer is over a [data-hold] list, its rows keep their places.
// A [data-draft] row holds something half entered: it follows its key to another list, and stays if its key goes.

const SETTLE_MS = 700;
const hasPointer = matchMedia("(hover: hover)");

// Set in the browser, so the server's copy never has them.
const OWN_ATTRIBUTES = ["open", "data-draft", "data-level"];

const keyOf = (node) => node.dataset?.key ?? null;
const isText = (node) => node.nodeType === Node.TEXT_NODE;
const underPointer = (element) => hasPointer.matches && element.matches("[data-hold]:hover");

export function morph(shown, next, { hold }) {
  // Most of a page is as it was, and the browser sees that far sooner than a walk through it would.
  if (shown.isEqualNode(next)) return;
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    shown.nodeValue = next.nodeValue;
    return;
  }
  for (const { name } of [...shown.attributes]) {
    if (!next.hasAttribute(name) && !OWN_ATTRIBUTES.includes(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  if (hold && underPointer(shown)) holdChildren(shown, next);
  else morphChildren(shown, next, hold);
}

function morphChildren(shown, next, hold) {
  const unused = new Map();
  const placeOf = new Map([...shown.childNodes].map((node, index) => [node, index]));
  const identity = (node) => `${node.nodeName} ${keyOf(node)}`;
  for (const node of shown.childNodes) {
    if (!unused.has(identity(node))) unused.set(identity(node), []);
    unused.get(identity(node)).push(node);
  }
  const children = [...next.childNodes].map((wanted) => {
    const existing = unused.get(identity(wanted))?.shift();
    if (existing) morph(existing, wanted, { hold });
    return existing ?? arrival(shown, wanted);
  });
  const drafts = [...unused.values()].flat().filter((node) => !removeUnlessDraft(node));
  for (const draft of drafts) children.splice(placeOf.get(draft), 0, draft);
  putInOrder(shown, children);
}

// An element that is moved has to be styled and laid out again, so the white space around it gives way.
function putInOrder(parent, children) {
  let place = parent.firstChild;
  for (const child of children) {
    while (place && place !== child && isText(place) && !isText(child)) {
      const text = place;
      place = place.nextSibling;
      text.remove();
    }
    if (place === child) place = place.nextSibling;
    else parent.insertBefore(child, place);
  }
}

// Returns whether it is gone.
function removeUnlessDraft(node) {
  const draft = node.matches?.("[data-draft]") ? node : node.querySelector?.("[data-draft]");
  if (!draft) {
    node.remove();
    return true;
  }
  draft.setAttribute("data-overtaken", "");
  return false;
}

// A row that lands under the pointer ignores it for a moment: the second half of a double click is not for it.
function arrival(parent, wanted) {
  const draft = wanted.id && document.getElementById(wanted.id);
  if (draft?.matches?.("[data-draft]")) {
    morph(draft, wanted, { hold: false });
    return draft;
  }
  const node = document.importNode(wanted, true);
  // The draft's new list may itself be new.
  for (const own of node.querySelectorAll?.("[data-sheet]") ?? []) {
    if (document.getElementById(own.id)?.matches("[data-draft]")) own.replaceWith(arrival(node, own));
  }
  if (keyOf(node) && underPointer(parent)) {
    node.classList.add("fresh");
    setTimeout(() => node.classList.remove("fresh"), SETTLE_MS);
  }
  return node;
}

function holdChildren(shown, next) {
  const wanted = new Map([...next.children].map((child) => [keyOf(child), child]));
  for (const child of [...shown.children]) {
    const successor = wanted.get(keyOf(child));
    wanted.delete(keyOf(child));
    if (successor) {
      morph(child, successor, { hold: true });
    } else if (child.matches("[data-draft]")) {
      child.setAttribute("data-overtaken", "");
    } else if (child.querySelector("button, a")) {
      child.classList.add("stale");
      child.inert = true;
    } else if (shown.children.length === 1) {
      child.remove();
    }
  }
  for (const child of wanted.values()) shown.append(arrival(shown, child));
}
