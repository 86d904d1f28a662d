// The bar under the header, which offers an update or says that the handbook has changed since the reader last looked.

import { config, find, root, touched } from "./site.js";
import * as storage from "./storage.js";

/** @typedef {{ id: string, message: string, pages: Record<string, unknown> }} Edition See formats/editions.py. */

const SEEN = "news:seen";
const DISMISSED = "news:dismissed";

const bar = /** @type {HTMLElement} */ (find(document, ".pr-news"));
/** @type {Edition | undefined} This release's, once it has arrived. */
export let edition;
let updateState = "";

/** @param {string | null} text */
function parse(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}

const stamp = () => `${edition?.id}${edition?.message}`;

function showBar() {
  const seen = parse(storage.read(SEEN));
  const changed = edition && seen && (edition.id !== seen.id || (edition.message && edition.message !== seen.message));
  // A DM's copy may have no page to lead to, and a DM's preview changes at every save.
  const worthSaying = changed && config.offline && find(bar, "a") && storage.read(DISMISSED) !== stamp();
  bar.dataset.news = updateState || (worthSaying ? "changed" : "");
  bar.hidden = !bar.dataset.news;
}

/** @param {"" | "offered" | "needed"} state */
export function showUpdate(state) {
  updateState = state;
  showBar();
}

/** On a first visit, this release becomes what later ones are compared with. */
export async function fetchEdition() {
  try {
    const response = await fetch(new URL("whats-new.json", root), { cache: "no-cache", priority: "low" });
    const text = await response.text();
    edition = JSON.parse(text);
    if (!parse(storage.read(SEEN))) storage.write({ [SEEN]: text });
    showBar();
  } catch {
    // With no connection there is no news.
  }
}

/** @param {() => void} onDismissUpdate */
export function connectBar(onDismissUpdate) {
  storage.onChange((keys) => storage.concerns([SEEN, DISMISSED], keys) && showBar());
  bar.addEventListener("click", (event) => {
    if (!touched(event, ".pr-dismiss")) return;
    storage.write({ [DISMISSED]: stamp() });
    if (updateState) onDismissUpdate();
    find(document, ".pr-brand")?.focus();
  });
}
