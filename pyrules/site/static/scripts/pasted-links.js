// Opening a pasted link. A home-screen app has no address bar, and a tapped link never opens in it.

import { find, root } from "./site.js";

const NOT_OURS = `That is not a link to this handbook. Its links start with ${root}`;

/** @param {string} text Perhaps a whole chat message, with brackets or a full stop around the link. */
function linkIn(text) {
  const start = text.toLowerCase().indexOf((root.host + root.pathname).toLowerCase());
  if (start < 0) return "";
  const [path] = text.slice(start + root.host.length + root.pathname.length).split(/[\s<>"”\]]/);
  return root + path.replace(/[.,;:!?)'’*]+$/, "");
}

/** @param {string} link */
function open(link) {
  const samePage = link.split("#")[0] === location.href.split("#")[0];
  location.assign(link);
  // Otherwise the browser would only scroll, and leave the menu and the last roll in place.
  if (samePage) location.reload();
}

export function openPastedLinks() {
  const form = /** @type {HTMLFormElement} */ (find(document, ".pr-paste"));
  const [field, , error] = /** @type {HTMLCollectionOf<HTMLInputElement>} */ (form.children);
  form.onsubmit = (event) => {
    event.preventDefault();
    const link = linkIn(field.value);
    error.textContent = link ? "" : NOT_OURS;
    if (!link) return;
    form.reset();
    open(link);
  };
  find(document, ".md-search__input")?.addEventListener("paste", ({ clipboardData }) => {
    const link = linkIn(clipboardData?.getData("text") ?? "");
    if (link) open(link);
  });
}
