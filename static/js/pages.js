// Cuts a [data-list] box into the fewest pages that this screen shows in readable type.
// The server sends one table with every row. Rows of other pages stay in it, hidden and in order.

import { fitBox, fitsAt, readableSize } from "./fit.js";

const MOST_IN_A_COLUMN = 20;
// Up to this many rows always go in one column.
const ROOMY = 12;

export const rowsOf = (box) => [...box.querySelectorAll("tbody > tr:not(.filler)")];

// Pages, and the columns of one page, differ by one row at most.
export function showPage(box, { pages, columns }, page) {
  const rows = rowsOf(box), [left, ...others] = box.children;
  const [start, end] = [page, page + 1].map((cut) => Math.ceil(rows.length * cut / pages));
  for (const table of others) table.remove();
  left.tBodies[0].replaceChildren();
  rows.forEach((row, index) => { row.hidden = index < start || index >= end; });
  if (columns === 2) {
    const right = box.appendChild(left.cloneNode(true)).tBodies[0];
    right.append(...rows.splice(Math.ceil((start + end) / 2)));
    // Keeps the rows of a shorter column level with those beside them.
    if ((end - start) % 2) Object.assign(right.insertRow(), { className: "filler" }).insertCell().append("\u00a0");
  }
  left.tBodies[0].append(...rows);
}

function isReadable(box, cut) {
  box.style.whiteSpace = "normal";
  return [...Array(cut.pages).keys()].every((page) => {
    showPage(box, cut, page);
    // More pages would not help a word that is too wide for the whole screen.
    return fitsAt(box, readableSize()) || (cut.columns === 1 && box.children[0].offsetHeight <= box.clientHeight + 1);
  });
}

function typeSize(box, cut) {
  showPage(box, cut, 0);
  return fitBox(box);
}

// Returns { pages, columns }. The box must be in sight.
export function cutIntoPages(box) {
  const count = rowsOf(box).length;
  for (let pages = Math.ceil(count / (2 * MOST_IN_A_COLUMN)); pages < count; pages += 1) {
    const onAPage = Math.ceil(count / pages);
    const choices = [...(onAPage <= MOST_IN_A_COLUMN ? [1] : []), ...(onAPage > ROOMY ? [2] : [])];
    const [first, second] = choices.map((columns) => ({ pages, columns })).filter((cut) => isReadable(box, cut));
    if (first) return second && typeSize(box, second) > typeSize(box, first) ? second : first;
  }
  return { pages: count, columns: 1 };
}
