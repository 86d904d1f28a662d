// The roll log: the lines that Python wrote for the last rolls on this device.

import { download } from "./device.js";
import { make } from "./site.js";
import * as storage from "./storage.js";
import { inTurn } from "./turns.js";

export const LOG = "log";
const CLEARED = "log-cleared";
// Logs that this release cannot read, by when they were found.
const SET_ASIDE = "log-unreadable:";
const VERSION = 1;
const MOST_ROLLS = 200;

/** @typedef {{ at: number, line: string }} Roll */

/**
 * A later version's upgrade step goes here.
 * @param {string} key
 * @returns {Roll[] | null} Oldest first, or null if the record is damaged or from a newer release.
 */
function rollsIn(key) {
  const text = storage.read(key);
  if (text === null) return [];
  try {
    /** @type {{ version: number, rolls: Roll[] }} */
    const { version, rolls } = JSON.parse(text);
    const isSound = rolls.every(({ at, line }) => new Date(at).getTime() === at && typeof line === "string");
    return version === VERSION && isSound ? rolls : null;
  } catch {
    return null;
  }
}

/** @param {Roll[]} rolls */
const record = (rolls) => JSON.stringify({ version: VERSION, rolls: rolls.slice(-MOST_ROLLS) });

/** @param {(present: Roll[]) => Record<string, string | null>} writesFor */
const changeLog = (writesFor) =>
  inTurn(() => {
    const present = rollsIn(LOG);
    storage.write({ ...(present ? {} : { [SET_ASIDE + Date.now()]: storage.read(LOG) }), ...writesFor(present ?? []) });
  });

/** @param {string[]} lines */
export const addToLog = (lines) =>
  changeLog((present) => ({ [LOG]: record([...present, ...lines.map((line) => ({ at: Date.now(), line }))]) }));

// The second tap of two finds the log empty, and must not replace what the first one cleared.
const clear = () =>
  changeLog((present) => ({ [LOG]: record([]), [CLEARED]: present.length ? record(present) : storage.read(CLEARED) }));

const undoClearing = () =>
  changeLog((present) => ({ [LOG]: record([...(rollsIn(CLEARED) ?? []), ...present]), [CLEARED]: null }));

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
const button = (label, onclick) =>
  Object.assign(make("button", { class: "pr-button", type: "button" }, label), { onclick });

/** With a `limit` attribute, it is just a list of that many of the latest rolls. */
class Log extends HTMLElement {
  /** @type {Record<string, string>} Unreadable logs that were removed here, so that it can be undone. */
  #removed = {};
  #count = make("p", { role: "status" });
  #clear = button("Clear the log", clear);
  #undo = button("Undo the clearing", undoClearing);
  #faults = make("div", {});
  #list = make("ol", {});

  connectedCallback() {
    const tools = [make("div", { class: "pr-row" }, this.#count, this.#clear, this.#undo), this.#faults];
    this.replaceChildren(...(this.hasAttribute("limit") ? [] : tools), this.#list);
    this.draw();
  }

  draw() {
    const limit = Number(this.getAttribute("limit"));
    const rolls = (rollsIn(LOG) ?? []).slice(-limit).reverse();
    const when = new Intl.DateTimeFormat(undefined, { dateStyle: limit ? undefined : "medium", timeStyle: "short" });
    const refusal = storage.isUnsaved(LOG) && "not saved, as this browser's storage is full or blocked";
    const empty = refusal ? `The clearing is ${refusal}.` : "No rolls yet.";
    this.#count.textContent = rolls.length ? `${rolls.length} ${refusal || "on this device"}, newest first.` : empty;
    const hadFocus = [this.#clear, this.#undo].some((each) => each === document.activeElement);
    this.#clear.hidden = !rolls.length;
    this.#undo.hidden = !rollsIn(CLEARED)?.length;
    if (hadFocus) (this.#undo.hidden ? this.#clear : this.#undo).focus();
    const entries = rolls.map(({ at, line }, place) => {
      const tap = JSON.stringify({ copy: line });
      const copy = { class: "pr-button", type: "button", "data-tap": tap, "aria-label": `Copy roll ${place + 1}` };
      return make("li", {}, make("span", {}, make("small", {}, when.format(at)), line), make("button", copy, "Copy"));
    });
    this.#list.replaceChildren(...entries);
    if (!limit) this.#drawFaults();
  }

  #drawFaults() {
    const unreadable = storage.records(rollsIn(LOG) ? [SET_ASIDE] : [SET_ASIDE, LOG]);
    const notes = Object.entries(unreadable).map(([key, text]) => {
      const remove = () => {
        this.#removed[key === LOG ? SET_ASIDE + Date.now() : key] = text;
        storage.write({ [key]: null });
      };
      const buttons = [button("Download it", () => download("roll-log.txt", text)), button("Remove it", remove)];
      const note = "An earlier log is damaged, or is from a newer handbook. It has been set aside.";
      return make("div", { class: "pr-error" }, note, make("div", { class: "pr-row" }, ...buttons));
    });
    const undo = button("Undo the removal", () => {
      const removed = this.#removed;
      this.#removed = {};
      storage.write(removed);
    });
    this.#faults.replaceChildren(...notes, ...(Object.keys(this.#removed).length ? [undo] : []));
  }
}

export function defineLog() {
  customElements.define("pyrules-log", Log);
  storage.onChange((keys) => {
    if (!storage.concerns([LOG, CLEARED, SET_ASIDE], keys)) return;
    for (const log of document.querySelectorAll("pyrules-log")) /** @type {Log} */ (log).draw();
  });
}
