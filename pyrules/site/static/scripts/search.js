// Arriving at the section that a search result names.

import { onEachPage, touched } from "./site.js";

export function scrollToSearchResults() {
  let chosen = "";
  addEventListener(
    "click",
    (event) => {
      const link = touched(event, ".md-search-result__link");
      if (!(link instanceof HTMLAnchorElement)) return;
      // On a phone Material pins the page while search is open, and would later scroll back to where it was pinned.
      document.body.removeAttribute("data-md-scrolllock");
      document.body.style.top = "";
      chosen = link.pathname === location.pathname ? "" : link.href;
    },
    true,
  );
  // Material skips its own scrolling if the window changed size meanwhile, as it does when a keyboard closes.
  onEachPage(() => {
    const id = location.href === chosen && decodeURIComponent(location.hash.slice(1));
    chosen = "";
    if (id) requestAnimationFrame(() => document.getElementById(id)?.scrollIntoView());
  });
}
