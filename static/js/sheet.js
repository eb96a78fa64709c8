// A match's sheet: tap the names in finishing order, or type the scores and let the places follow.
// All that is entered lives in the form's own boxes. While it holds anything it is a [data-draft], which updates keep.

const linesOf = (sheet) =>
  [...sheet.querySelectorAll("[data-line]")].map((element) => ({
    element,
    place: element.querySelector(".place"),
    score: element.querySelector(".score"),
    absent: element.querySelector(".absent input"),
  }));
const present = (sheet) => linesOf(sheet).filter((line) => !line.absent?.checked);
const boxOf = (line) => line.score ?? line.place;
const isScored = (sheet) => Boolean(sheet.querySelector(".score"));
const isComplete = (sheet) => present(sheet).every((line) => boxOf(line).value !== "");
const lineAt = (sheet, element) => linesOf(sheet).find((line) => line.element.contains(element));

// For each sheet, the lines that were tapped to go first among equal scores.
const parted = new WeakMap();

// Gives the lines places such as 1, 2, 2, 4.
function rank(lines, isAhead) {
  const places = lines.map((line) => 1 + lines.filter((other) => isAhead(other, line)).length);
  lines.forEach((line, index) => (line.place.value = places[index]));
}

// Such as 7, −2, 2,5 or 2½. NaN for an empty box, or anything else.
const scoreOf = (line) => Number(line.score.value.trim().replace("−", "-").replace(",", ".").replace(/\s*½/, ".5") || NaN);

function placeByScores(sheet) {
  const scored = present(sheet).filter((line) => !Number.isNaN(scoreOf(line)));
  const turn = (line) => (parted.get(sheet) ?? []).indexOf(line.element) + 1 || Infinity;
  const lead = (one, other) => scoreOf(one) - scoreOf(other);
  linesOf(sheet).forEach((line) => (line.place.value = ""));
  rank(scored, (one, other) => lead(one, other) > 0 || (lead(one, other) === 0 && turn(one) < turn(other)));
}

function closeGaps(sheet) {
  const placed = present(sheet).filter((line) => line.place.value);
  rank(placed, (one, other) => Number(one.place.value) < Number(other.place.value));
}

const isLevel = (sheet) => {
  const places = present(sheet).map((line) => line.place.value).filter(Boolean);
  return isScored(sheet) && new Set(places).size < places.length;
};

function mark(sheet) {
  const touched = ({ place, score, absent }) => place.value || score?.value || absent?.checked !== absent?.defaultChecked;
  sheet.toggleAttribute("data-draft", linesOf(sheet).some(touched));
  sheet.toggleAttribute("data-level", isLevel(sheet));
}

// At the desk the last tap saves. A match's own page waits for its button.
function afterTap(sheet) {
  mark(sheet);
  if ("quick" in sheet.dataset && !isScored(sheet) && present(sheet).length && isComplete(sheet)) {
    sheet.querySelector("[data-save]").click();
  }
}

function tapForPlace(sheet, line, { same }) {
  const taken = present(sheet).map((one) => Number(one.place.value)).filter(Boolean);
  if (line.place.value) line.place.value = "";
  else line.place.value = same && taken.length ? Math.max(...taken) : taken.length + 1;
  if (line.absent) line.absent.checked = false;
  closeGaps(sheet);
  afterTap(sheet);
}

function tapToPart(sheet, line) {
  const equals = present(sheet).filter((other) => scoreOf(other) === scoreOf(line));
  if (equals.length < 2) return line.score.focus();
  const before = parted.get(sheet) ?? [];
  const others = before.filter((element) => element !== line.element);
  parted.set(sheet, others.length < before.length ? others : [...before, line.element]);
  placeByScores(sheet);
  mark(sheet);
  // Enter then saves, where on the name it would undo the tap.
  if (matchMedia("(hover: hover)").matches) line.score.focus();
}

// A button such as 3:1 is the whole result. The winner's name alone leaves the other's sets to type.
function tapForSets(sheet, line, lost = "") {
  const other = linesOf(sheet).find((one) => one.element !== line.element);
  [line.score.value, other.score.value] = [line.element.dataset.sets, lost];
  placeByScores(sheet);
  mark(sheet);
  if (!lost) other.score.focus();
  else if ("quick" in sheet.dataset) sheet.querySelector("[data-save]").click();
}

function startAgain(sheet) {
  sheet.reset();
  for (const line of linesOf(sheet)) line.place.value = boxOf(line).value = "";
  parted.delete(sheet);
  mark(sheet);
  if (sheet.matches("[data-overtaken]")) sheet.remove();
}

// The first box from that line on that still needs a number.
function nextBox(sheet, from = 0) {
  const lines = linesOf(sheet);
  const inTurn = [...lines.slice(from), ...lines.slice(0, from)].filter((line) => !line.absent?.checked);
  return inTurn.map(boxOf).find((box) => box.value === "");
}

const boxAfter = (sheet, box) => nextBox(sheet, linesOf(sheet).findIndex((line) => line.element.contains(box)));

// Sets are said from the side of whoever was named, so typing starts in their box.
export function openSheet(sheet, player) {
  const named = linesOf(sheet).findIndex(({ element }) => element.dataset.sets && element.dataset.key === player);
  sheet.scrollIntoView({ block: "nearest", behavior: "instant" });
  (nextBox(sheet, Math.max(named, 0)) ?? sheet.querySelector("[data-save]")).focus();
}

document.addEventListener("click", (event) => {
  const [sheet, button] = [event.target.closest("[data-sheet]"), event.target.closest("button")];
  if (!sheet || !button || sheet.matches("[aria-busy]")) return;
  if ("clear" in button.dataset) return startAgain(sheet);
  const line = lineAt(sheet, button);
  // The second half of a double click would take the place back.
  if (!line || (event.detail > 1 && line.place.value)) return;
  if (line.element.dataset.sets) tapForSets(sheet, line, button.dataset.lost);
  else if (line.score) tapToPart(sheet, line);
  else tapForPlace(sheet, line, { same: "same" in button.dataset });
});

document.addEventListener("input", ({ target }) => {
  const sheet = target.closest("[data-sheet]");
  if (!sheet) return;
  const line = lineAt(sheet, target);
  if (target === line.absent) {
    line.place.value = boxOf(line).value = "";
    (line.score ? placeByScores : closeGaps)(sheet);
    return afterTap(sheet);
  }
  if (line.absent && target.value) line.absent.checked = false;
  // Sets are one digit, so the colon of "3:1" can be typed or left out.
  const isSets = target === line.score && line.element.dataset.sets;
  if (isSets) target.value = target.value.replace(/\D/g, "");
  if (target === line.score) placeByScores(sheet);
  if (target.value && (isSets || !line.score)) boxAfter(sheet, target)?.focus();
  mark(sheet);
});

// Enter moves on to the next empty box, and saves once there is none. X marks an absentee.
document.addEventListener("keydown", (event) => {
  const sheet = event.target.closest("[data-sheet]");
  if (!sheet || !event.target.matches("input") || event.ctrlKey || event.metaKey) return;
  if (event.key.toLowerCase() === "x") {
    event.preventDefault();
    lineAt(sheet, event.target).absent?.click();
    boxAfter(sheet, event.target)?.focus();
  } else if (event.key === "Enter") {
    event.preventDefault();
    const next = boxAfter(sheet, event.target);
    if (next) next.focus();
    else sheet.querySelector("[data-save]").click();
  }
});

window.addEventListener("beforeunload", (event) => document.querySelector("#game-columns [data-draft]") && event.preventDefault());
