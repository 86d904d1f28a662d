// This handbook's records in localStorage. What the browser refuses to store is kept until the page closes.

import { followed } from "./matching.js";
import { root } from "./site.js";

export const ACTIVE = "active";
export const CHARACTER = "character:";

// The path keeps two handbooks on one host apart. The page's head script builds the same prefix.
const PREFIX = `pyrules:${root.pathname}:`;

/** @type {Map<string, string | null>} */
const unsaved = new Map();
/** @type {string[][]} The keys of the unsaved, in batches that have to be stored together. */
let refused = [];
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
 * @param {string} key
 * @param {string | null} text
 */
const put = (key, text) =>
  text === null ? localStorage.removeItem(PREFIX + key) : localStorage.setItem(PREFIX + key, text);

/**
 * Stores all of them or none. Otherwise a record could be removed, and the one that replaces it refused.
 * @param {string[]} keys
 */
function flush(keys) {
  /** @type {[string, string | null][]} */
  const replaced = [];
  try {
    const growth = (/** @type {string} */ key) =>
      (read(key)?.length ?? 0) - (localStorage.getItem(PREFIX + key)?.length ?? 0);
    // Those that grow go first, so that going back after a refusal never needs room.
    for (const key of keys.sort((one, other) => growth(other) - growth(one))) {
      const old = localStorage.getItem(PREFIX + key);
      put(key, read(key));
      replaced.unshift([key, old]);
    }
  } catch {
    for (const [key, old] of replaced) put(key, old);
    return false;
  }
  for (const key of keys) unsaved.delete(key);
  return true;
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
  const related = refused.filter((batch) => batch.some((key) => key in writes));
  const batch = [...new Set([...related.flat(), ...keys])];
  const stored = flush(batch);
  refused = refused.filter((each) => !related.includes(each));
  // After a success, there may be room for what was refused before.
  refused = stored ? refused.filter((each) => !flush(each)) : [...refused, batch];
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
