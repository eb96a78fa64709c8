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

// How many times wider or higher than the box its text is now.
function excess(box) {
  const [first, last] = [box.firstElementChild, box.lastElementChild];
  const width = last.offsetLeft + last.offsetWidth - first.offsetLeft;
  return Math.max(width / box.clientWidth, ...[...box.children].map((child) => child.offsetHeight / box.clientHeight));
}

// Narrows down to a size that `fits`, and the next one, which does not.
function bisect(most, fits) {
  let [fitting, tooLarge] = [SMALLEST_PX, most];
  for (;;) {
    const size = Math.round(Math.sqrt(fitting * tooLarge) / STEP_PX) * STEP_PX;
    if (size <= fitting || size >= tooLarge || tooLarge / fitting < CLOSE_ENOUGH) return [fitting, tooLarge];
    if (fits(size)) fitting = size;
    else tooLarge = size;
  }
}

// Each size tried is a layout, so it starts near the likely answer, and skips the sizes that earlier tries settle.
// Returns 0 as soon as it is clear that no size above `toBeat` fits.
function largestFit(box, whiteSpace, most, toBeat = 0) {
  box.style.whiteSpace = whiteSpace;
  let [fitting, tooLarge] = [SMALLEST_PX, Infinity];
  const fits = (size) => {
    if (size > fitting && size < tooLarge) {
      if (fitsAt(box, size)) fitting = size;
      else tooLarge = size;
    }
    return size <= fitting;
  };
  const around = (guess) => bisect(most, (size) => size <= guess);
  if (toBeat && !fits(around(toBeat)[1])) return 0;
  if (fits(most)) return most;
  // Unbroken text grows in step with its type.
  if (whiteSpace === "nowrap") around(most / excess(box)).forEach(fits);
  return bisect(most, fits)[0];
}

// Returns the size that it chose.
export function fitBox(box) {
  box.style.fontSize = "";
  const most = parseFloat(getComputedStyle(box).fontSize);
  const unbroken = largestFit(box, "nowrap", most);
  const toBeat = unbroken * (unbroken < readableSize() && "list" in box.dataset ? 1 : WORTH_WRAPPING);
  const wrapped = unbroken * WORTH_WRAPPING < most ? largestFit(box, "normal", most, toBeat) : 0;
  const size = wrapped || unbroken;
  box.style.whiteSpace = wrapped ? "normal" : "nowrap";
  box.style.fontSize = `${size}px`;
  return size;
}

export function fit(root) {
  for (const box of root.querySelectorAll("[data-fit]")) if (box.clientWidth) fitBox(box);
}
