// A widget's fields before Python has answered: keeping what was typed early, and showing a link's values.

import { fieldsOf, find } from "./site.js";

/** @param {HTMLInputElement | HTMLSelectElement} field */
function wasEdited(field) {
  if (field instanceof HTMLSelectElement) return !field.selectedOptions[0]?.defaultSelected;
  return field.value !== field.defaultValue;
}

/** @param {HTMLElement} view The name and text of each field that was typed in before any script ran. */
export const typedEarly = (view) =>
  fieldsOf(view)
    .filter(wasEdited)
    .map(({ name, value }) => [name, value]);

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} text
 */
function setField(field, text) {
  if (field instanceof HTMLSelectElement) {
    const option = [...field.options].find(({ value }) => value === text.toLowerCase()) ?? new Option(text, text);
    if (!option.parentNode) field.add(option);
    option.selected = true;
  } else field.value = text;
}

/**
 * @param {import("./session.js").Session} session
 * @param {boolean} hasCharacter The example's score is blanked for a character, as it is for a link.
 */
export function prefill({ view, query, typed, setup, builtTitle }, hasCharacter) {
  const given = new URLSearchParams(query);
  const plain = given.has(setup.subject ?? "") ? setup.plain : undefined;
  // An earlier link may have filled it.
  if (view instanceof HTMLFormElement) view.reset();
  for (const field of fieldsOf(view)) {
    const isBlank = (query || hasCharacter) && setup.scores?.includes(field.name);
    const text = typed[field.name] ?? given.get(field.name) ?? (isBlank ? "" : plain?.[field.name]);
    if (text !== undefined) setField(field, text);
  }
  const title = find(view, "[name=label]") && find(view, ".pr-title");
  // The example's title would be wrong for a link's roll. A no-break space keeps the line's height.
  if (title) title.textContent = given.get("label") || (query ? "\xa0" : builtTitle);
}
