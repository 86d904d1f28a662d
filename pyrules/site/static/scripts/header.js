// The header: the character menu, and keyboard access to Material's drawer and search.

import { find, html, make, onEachPage, touched } from "./site.js";
import * as storage from "./storage.js";

const NOBODY = "No character";
const menu = /** @type {HTMLDetailsElement} */ (find(document, ".pr-menu"));

/** @param {string | null} record Only its name is read here, so that the header need not wait for Python. */
function nameIn(record) {
  try {
    const { name } = JSON.parse(record ?? "");
    return typeof name === "string" ? name : "";
  } catch {
    return "";
  }
}

function showCharacters() {
  const active = storage.read(storage.ACTIVE) ?? "";
  const name = nameIn(storage.read(storage.CHARACTER + active));
  /** @type {HTMLElement} */ (find(menu, "[data-active-name]")).textContent = name || NOBODY;
  html.toggleAttribute("data-character", Boolean(name));
  if (!menu.open) return;
  const characters = Object.entries(storage.records([storage.CHARACTER]))
    .map(([key, record]) => [key.slice(storage.CHARACTER.length), nameIn(record)])
    .filter(([, each]) => each)
    .sort(([, one], [, other]) => one.localeCompare(other));
  const caution = (/** @type {string} */ id) => (storage.isUnsaved(storage.CHARACTER + id) ? " (not saved)" : "");
  const buttons = (characters.length ? [...characters, ["", NOBODY]] : []).map(([id, each]) =>
    make("button", { type: "button", value: id, "aria-pressed": `${id === (name ? active : "")}` }, each, caution(id)),
  );
  find(menu, "[role=group]")?.replaceChildren(...buttons);
}

function closeMenu() {
  if (menu.open && menu.contains(document.activeElement)) find(menu, "summary")?.focus();
  menu.open = false;
}

/** @param {HTMLElement} button Material's own controls are labels, which a keyboard cannot reach. */
function connectToggle(button) {
  const box = /** @type {HTMLInputElement} */ (document.getElementById(button.dataset.toggle ?? ""));
  button.onclick = () => box.click();
  box.addEventListener("change", () => {
    button.setAttribute("aria-expanded", `${box.checked}`);
    const isSearch = box.id === "__search";
    if (box.checked) find(document, isSearch ? ".md-search__input" : ".pr-contents [aria-current]")?.focus();
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !box.checked) return;
    box.click();
    button.focus();
  });
}

export function connectHeader() {
  for (const button of document.querySelectorAll("[data-toggle]")) connectToggle(/** @type {HTMLElement} */ (button));
  menu.addEventListener("toggle", showCharacters);
  storage.onChange((keys) => storage.concerns([storage.ACTIVE, storage.CHARACTER], keys) && showCharacters());
  showCharacters();
  onEachPage(closeMenu);
  addEventListener("click", (event) => {
    const id = touched(event, ".pr-menu [aria-pressed]")?.getAttribute("value") ?? undefined;
    if (id !== undefined || !touched(event, ".pr-menu")) closeMenu();
    if (id !== undefined) storage.write({ [storage.ACTIVE]: id || null });
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      closeMenu();
      touched(event, "abbr")?.blur();
    }
    // Material's one-letter shortcuts would turn the page under anyone whose focus is on a button.
    if (event.key?.length === 1 && !find(document, "#__search:checked")) event.stopPropagation();
  });
}
