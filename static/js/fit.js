// Sizes the type of each [data-fit] box so that all of its text is in sight: nothing is ever cut.
// The stylesheet gives the box a size that does not depend on its text, and the largest font that it may have.
// Its children are elements, and stand side by side.

const SMALLEST_PX = 4;
// The browser loads a font anew for each size, so only a few sizes are tried.
const STEP_PX = .5;
const CLOSE_ENOUGH = 1.025;
// Lines are broken, between words, only if the type can then be this much larger, or would else be too small to read.
const WORTH_WRAPPING = 1.2;

// The smallest type that the back of a hall can read: a share of the screen, and enough pixels for a coarse projector.
export const readableSize = () => Math.max(20, Math.round(innerHeight / 45));

export function fitsAt(box, size) {
  box.style.fontSize = `${size}px`;
  // Offsets, unlike rectangles, ignore an animation. They are rounded, so a child that fills the box may be a pixel out.
  return [...box.children].every(({ offsetLeft, offsetWidth, offsetHeight }) =>
    offsetLeft >= 0 && offsetLeft + offsetWidth <= box.clientWidth + 1 && offsetHeight <= box.clientHeight + 1);
}

function largestFit(box, whiteSpace, most) {
  box.style.whiteSpace = whiteSpace;
  if (fitsAt(box, most)) return most;
  let [fitting, tooLarge] = [SMALLEST_PX, most];
  for (;;) {
    const size = Math.round(Math.sqrt(fitting * tooLarge) / STEP_PX) * STEP_PX;
    if (size <= fitting || size >= tooLarge || tooLarge / fitting < CLOSE_ENOUGH) return fitting;
    if (fitsAt(box, size)) fitting = size;
    else tooLarge = size;
  }
}

// Returns the size that it chose.
export function fitBox(box) {
  box.style.fontSize = "";
  const most = parseFloat(getComputedStyle(box).fontSize);
  const unbroken = largestFit(box, "nowrap", most);
  const wrapped = unbroken * WORTH_WRAPPING < most ? largestFit(box, "normal", most) : 0;
  const wraps = wrapped > unbroken * (unbroken < readableSize() && "list" in box.dataset ? 1 : WORTH_WRAPPING);
  const size = wraps ? wrapped : unbroken;
  box.style.whiteSpace = wraps ? "normal" : "nowrap";
  box.style.fontSize = `${size}px`;
  return size;
}

export function fit(root) {
  for (const box of root.querySelectorAll("[data-fit]")) if (box.clientWidth) fitBox(box);
}
