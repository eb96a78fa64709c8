// Makes the poster's type smaller until all of it is on the sheet.
import { fitsAt } from "./fit.js";

const SMALLEST_TITLE_PX = 26, SMALLEST_PX = 5, MOST_TITLE_PX = 250;
const room = document.querySelector(".room"), title = room.querySelector("h2");
const sizeOf = box => parseFloat(getComputedStyle(box).fontSize);

await document.fonts.load("900 1em Nunito");

// The title shrinks before any of its words is broken.
title.style.overflowWrap = "normal";
let size = sizeOf(title);
while (size > SMALLEST_TITLE_PX && !(fitsAt(title, size) && title.offsetHeight <= MOST_TITLE_PX)) size *= .96;
title.style.overflowWrap = "";
title.style.fontSize = `${size / sizeOf(room)}em`;

// On a crowded sheet the drawing goes before the type gets small.
size = sizeOf(room);
if (!fitsAt(room, size * .75)) room.querySelector(".friends")?.remove();
while (size > SMALLEST_PX && !fitsAt(room, size)) size *= .98;
room.dataset.fitted = "";
