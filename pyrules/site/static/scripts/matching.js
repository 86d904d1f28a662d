// Two choices that the build or the tests have to make too. tests/protocol/ runs the same cases here and there.

/**
 * Which widget a link fills: the first from its anchor on, unless a later one has more of its keys.
 * @param {string[][]} widgets Each one's field names.
 * @param {number} before How many of them come before the anchor.
 * @param {string[]} keys
 */
export function linkTarget(widgets, before, keys) {
  const counts = widgets.slice(before).map((names) => keys.filter((key) => names.includes(key)).length);
  return counts.length ? before + counts.indexOf(Math.max(...counts)) : 0;
}

/**
 * The keys that a widget follows. "active" brings its character with it, and a name ending in ":" is a prefix.
 * @param {string[]} follows
 * @param {string[]} keys
 * @param {string | null} active
 */
export function followed(follows, keys, active) {
  const names = follows.includes("active") ? [...follows, `character:${active}`] : follows;
  return keys.filter(
    (key) => names.includes(key) || follows.some((name) => name.endsWith(":") && key.startsWith(name)),
  );
}
