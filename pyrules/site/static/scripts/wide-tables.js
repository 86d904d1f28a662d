// A table that is too wide for the page scrolls by itself. CSS cannot tell which those are.

import { onEachPage } from "./site.js";

const WIDE = "pr-scrolls";
const LONG_CELL_LETTERS = 30;

/** @type {WeakMap<Element, number>} The width that each table had to fit when it was last measured. */
const rooms = new WeakMap();
const sizes = new ResizeObserver(() => requestAnimationFrame(fitTables));

function fitTables() {
  for (const table of document.querySelectorAll("article table:not([kind=party] *)")) {
    const room = table.parentElement?.closest(":not(pyrules-view)")?.clientWidth ?? 0;
    if (!rooms.has(table)) sizes.observe(table);
    // Measuring again would lose the reader's place in it.
    if (table.classList.contains(WIDE) && rooms.get(table) === room) continue;
    rooms.set(table, room);
    table.classList.remove(WIDE);
    table.removeAttribute("tabindex");
    if (!room || table.clientWidth <= room + 1) continue;
    table.classList.add(WIDE);
    table.setAttribute("tabindex", "0");
    for (const cell of table.querySelectorAll("td")) {
      cell.classList.toggle("pr-wordy", cell.textContent.length > LONG_CELL_LETTERS);
    }
    // A wide first column that stayed in place would hide the others.
    table.classList.toggle("pr-pinned", (table.querySelector("td")?.clientWidth ?? room) < room / 2);
  }
}

export function scrollWideTables() {
  onEachPage(() => {
    sizes.disconnect();
    sizes.observe(document.body);
  });
}
