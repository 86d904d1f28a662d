// The DM's screen shows one tool at a time. Each section of the page is a tool, and its heading names its tab.

import { anchorOf, onLink, queryFor } from "./links.js";
import { find, make, onEachPage } from "./site.js";

// As in 7-screen.css. From this width, sections of the class "pr-always" need no tab.
const wide = matchMedia("(min-width: 70em)");

/** Shows the tool that the address asks for, and failing that, the first. */
function showTool() {
  const screen = find(document, ".pr-screen");
  if (!screen) return;
  const sections = /** @type {HTMLElement[]} */ ([...screen.querySelectorAll(":scope > section")]);
  const tools = sections.filter((each) => !each.matches(wide.matches ? ".pr-always" : ".pr-latest"));
  const widgets = /** @type {HTMLElement[]} */ ([...screen.querySelectorAll("[data-takes-links]")]);
  const asked = widgets.find(queryFor) ?? anchorOf(location.hash);
  const shown =
    tools.find((each) => each.contains(asked)) ?? tools.find((each) => each.matches(".pr-shown")) ?? tools[0];
  const bar = /** @type {HTMLElement} */ (find(screen, ".pr-tools"));
  if (bar.children.length !== tools.length) bar.replaceChildren(...tools.map(tabFor));
  for (const each of sections) each.classList.toggle("pr-shown", each === shown);
  for (const [place, tab] of [...bar.children].entries()) tab.setAttribute("aria-pressed", `${tools[place] === shown}`);
}

/** @param {HTMLElement} section */
function tabFor(section) {
  const heading = find(section, "h2");
  const tab = make("button", { type: "button" }, heading?.firstChild?.textContent ?? "");
  tab.onclick = () => {
    // So that a reload comes back to the same tool.
    history.replaceState(history.state, "", `${location.pathname}#${heading?.id}`);
    showTool();
    scrollTo(0, 0);
  };
  return tab;
}

/**
 * A fold at the end of a long list would otherwise open unseen, behind the buttons that are docked below it.
 * @param {Event} click
 */
function revealFold({ target }) {
  const fold = /** @type {Element} */ (target).closest(".pr-screen summary")?.closest("details");
  if (!fold || fold.open) return;
  setTimeout(() => {
    fold.style.scrollMarginBottom = `${fold.closest("form")?.querySelector(".pr-dock")?.clientHeight ?? 0}px`;
    fold.scrollIntoView({ block: "nearest" });
  });
}

export function connectScreen() {
  addEventListener("click", revealFold);
  onEachPage(showTool);
  onLink(showTool);
  wide.addEventListener("change", showTool);
  // Heard before links.js keeps a click on a link within the page to itself, and acted on after.
  addEventListener("click", () => find(document, ".pr-screen") && setTimeout(showTool), true);
}
