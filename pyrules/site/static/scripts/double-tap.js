// The second half of a double tap must not hit a control that the first half has only just put under the finger.

import { make } from "./site.js";

const DOUBLE_TAP_MILLISECONDS = 450;
const CONTROLS = "a, button, summary, label, input, select, textarea";

/** @param {Element | null} element */
const controlAt = (element) => /** @type {HTMLElement | null | undefined} */ (element?.closest(CONTROLS));

/** @param {MouseEvent} event */
function watchAfter({ target, clientX: x, clientY: y, detail }) {
  const tapped = controlAt(/** @type {Element} */ (target));
  // A keyboard or a script clicks with a detail of 0.
  if (!tapped || !detail) return;
  const tap = tapped.dataset.tap;
  const shield = make("div", { class: "pr-shield", style: `left: ${x}px; top: ${y}px` });
  for (const type of ["mousedown", "click"]) {
    shield.addEventListener(type, (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
  }
  // A control that is still there, and still does the same, is left to count both taps.
  const changes = new MutationObserver(() => {
    if (controlAt(document.elementFromPoint(x, y)) === tapped && tapped.dataset.tap === tap) return;
    changes.disconnect();
    document.body.append(shield);
  });
  changes.observe(document.body, { subtree: true, childList: true, attributes: true });
  // A finger that has come down on something else has made up its own mind, and must not be cut off half-way.
  const onPress = (/** @type {Event} */ event) =>
    controlAt(/** @type {Element} */ (event.target)) === tapped || changes.disconnect();
  addEventListener("pointerdown", onPress, true);
  shield.animate(null, DOUBLE_TAP_MILLISECONDS).onfinish = () => {
    removeEventListener("pointerdown", onPress, true);
    changes.disconnect();
    shield.remove();
  };
}

export const guardDoubleTaps = () => addEventListener("click", watchAfter, true);
