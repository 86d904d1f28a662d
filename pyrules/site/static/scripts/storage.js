// This handbook's records in localStorage. What the browser refuses to store is kept until the page closes.

import { followed } from "./matching.js";
import { root } from "./site.js";

export const ACTIVE = "active";
export const CHARACTER = "character:";

// The path keeps two handbooks on one host apart. The page's head script builds the same prefix.
const PREFIX = `pyrules:${root.pathname}:`;

/** @type {Map<string, string | null>} */
const unsaved = new Map();
/** @type {Set<(keys: string[] | null, writer?: object) => void>} */
const listeners = new Set();

/** @param {string} key */
export function read(key) {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

function allKeys() {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
  } catch {
    // Blocked storage holds nothing.
  }
  return [...keys].sort();
}

/** @param {string[]} follows */
export function records(follows) {
  /** @type {Record<string, string>} */
  const found = {};
  for (const key of follows.length ? followed(follows, allKeys(), read(ACTIVE)) : []) {
    const text = read(key);
    if (text !== null) found[key] = text;
  }
  return found;
}

/**
 * @param {string[]} follows
 * @param {string[] | null} keys
 */
export const concerns = (follows, keys) => (keys ? followed(follows, keys, read(ACTIVE)) : follows).length > 0;

/** @param {string} key */
export const isUnsaved = (key) => unsaved.has(key);

export const unsavedKeys = () => [...unsaved.keys()];

/**
 * Once one write fails, the rest are held back too. So a draft is not removed when its character was not saved.
 * @param {string[]} keys
 */
function flush(keys) {
  try {
    for (const key of keys) {
      const text = read(key);
      if (text === null) localStorage.removeItem(PREFIX + key);
      else localStorage.setItem(PREFIX + key, text);
      unsaved.delete(key);
    }
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {Record<string, string | null>} writes
 * @param {object} [writer] Passed to the listeners, so that it can tell its own changes.
 * @returns {boolean} Whether all of it was stored.
 */
export function write(writes, writer) {
  const keys = Object.keys(writes);
  const held = [...unsaved.keys()];
  for (const key of keys) unsaved.set(key, writes[key]);
  const stored = flush(keys);
  // There may be room by now for what was refused before. Removals go last, for the same reason.
  if (stored && flush(held.filter((key) => read(key) !== null))) flush([...unsaved.keys()]);
  const recovered = held.filter((key) => !unsaved.has(key));
  for (const listener of listeners) {
    listener(keys, writer);
    if (recovered.length) listener(recovered);
  }
  return stored;
}

/** @param {(keys: string[] | null, writer?: object) => void} listener Its keys are null when any may have changed. */
export const onChange = (listener) => listeners.add(listener);

addEventListener("storage", ({ key }) => {
  if (key !== null && !key.startsWith(PREFIX)) return;
  const keys = key === null ? null : [key.slice(PREFIX.length)];
  if (keys) unsaved.delete(keys[0]);
  for (const listener of listeners) listener(keys);
});

// A page that the browser kept in memory has missed those events.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const listener of listeners) listener(null);
});
