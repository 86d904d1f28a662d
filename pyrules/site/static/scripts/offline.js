// The page's side of working offline: saying when it is ready, and offering or taking each new release.

import { connectBar, edition, fetchEdition, showUpdate } from "./news.js";
import * as python from "./python.js";
import { config, find, html, onEachPage, root, touched } from "./site.js";

const STATUS = {
  unavailable: "Offline use is not available here, so keep a connection.",
  saving: "Saving for offline use…",
  ready: "Ready to use offline.",
  failed: "Not saved for offline use yet. It will try again.",
};
const LOOK_AGAIN_MILLISECONDS = 60_000;
const EDITION_WAIT_MILLISECONDS = 5000;
// In sessionStorage, across the reload: the link that an update was taken for.
const UPDATED_FOR = `pyrules:${root}:updated-for`;

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let lastLook = 0;
let updatedInAnotherTab = false;
let dismissed = false;
/** @type {(() => void) | undefined} Set while the next release is taking over. */
let afterUpdate;
/** @type {string | null} An address that must not bring an update: it already has, or the reader has typed there. */
let settledLink = null;

/** @param {keyof typeof STATUS} status */
function showStatus(status) {
  html.dataset.offline = status;
  /** @type {HTMLElement} */ (find(document, ".pr-menu [data-offline]")).textContent = STATUS[status];
}

const anchor = () =>
  find(document, `[id="${CSS.escape(new URLSearchParams(`id=${location.hash.slice(1)}`).get("id") ?? "")}"]`);

/** Whether the address names a page, a heading or a value that this release does not have. */
function linkNeedsUpdate() {
  const { href, pathname, search, hash } = location;
  if (href === settledLink) return false;
  const path = pathname.slice(root.pathname.length).replace(/index\.html$/, "");
  const isRefused = (/** @type {string} */ key) => find(document, `[name="${CSS.escape(key)}"][aria-invalid]`);
  return Boolean(
    (edition && path !== "whats-new/" && !(path in edition.pages)) ||
      (hash && !/^#character-\d/i.test(hash) && !anchor()) ||
      (search && (!find(document, "[data-takes-links]") || [...new URLSearchParams(search).keys()].some(isRefused))),
  );
}

/** @param {() => void} then */
function takeUpdate(then = () => location.reload()) {
  afterUpdate = then;
  if (registration?.waiting) registration.waiting.postMessage("update");
  else then();
}

function review() {
  if (!registration || afterUpdate) return;
  const { installing, waiting, active } = registration;
  for (const worker of [installing, waiting]) if (worker) worker.onstatechange = review;
  const isDownloading = installing && installing.state !== "redundant";
  if (!active) return showStatus(waiting || isDownloading ? "saving" : "failed");
  const isReady = waiting || updatedInAnotherTab;
  const isNeeded = (isReady || isDownloading) && linkNeedsUpdate();
  showUpdate(isNeeded ? "needed" : isReady && !dismissed ? "offered" : "");
  if (!isNeeded || isDownloading) return;
  sessionStorage.setItem(UPDATED_FOR, location.href);
  takeUpdate();
}

async function lookForUpdate() {
  lastLook = Date.now();
  try {
    const known = await navigator.serviceWorker.getRegistration(root);
    registration =
      known?.scope === root.href ? known : await navigator.serviceWorker.register(new URL("service-worker.js", root));
    registration.onupdatefound = review;
    review();
    // Only the service worker knows whether it holds every file.
    registration.active?.postMessage("check");
    // This fails with no connection, which is no fault.
    if (registration === known) await registration.update().catch(() => {});
  } catch (error) {
    showStatus(error instanceof DOMException && error.name === "SecurityError" ? "unavailable" : "failed");
  }
}

/** Instant page changes are not navigations, so the browser would never look by itself. */
function lookIfDue() {
  const isDue = Date.now() - lastLook > LOOK_AGAIN_MILLISECONDS || linkNeedsUpdate();
  if (isDue && !document.hidden) lookForUpdate();
}

/** `mkdocs serve` has taken over this address, and its edits must show. */
async function removeOfflineCopy() {
  await (await navigator.serviceWorker.getRegistration(root))?.unregister();
  await caches.delete(`pyrules:${root}`);
  location.reload();
}

function watchLinks() {
  settledLink = sessionStorage.getItem(UPDATED_FOR);
  sessionStorage.removeItem(UPDATED_FOR);
  // A reload goes back to where the page was scrolled, not to the heading that has now arrived.
  if (settledLink === location.href)
    addEventListener("pageshow", () => setTimeout(() => anchor()?.scrollIntoView()), { once: true });
  addEventListener("input", () => (settledLink = location.href));
  addEventListener("hashchange", lookIfDue);
  // Only Python can tell that a link's value is unknown, and it may answer after the update has arrived.
  const hasUpdate = () => registration?.installing || registration?.waiting || updatedInAnotherTab;
  new MutationObserver(() => hasUpdate() && review()).observe(document.body, {
    subtree: true,
    attributeFilter: ["aria-invalid", "data-stale"],
  });
}

/** @param {MouseEvent} event */
function takeOfferedUpdate(event) {
  const control = touched(event, "[data-news=offered] :is(a, .pr-take)");
  if (!control) return;
  event.preventDefault();
  event.stopPropagation();
  takeUpdate(() => (control instanceof HTMLAnchorElement ? location.assign(control.href) : location.reload()));
}

function keepUpToDate() {
  const { serviceWorker } = navigator;
  let wasControlled = serviceWorker.controller !== null;
  serviceWorker.onmessage = ({ data }) => (data === "retired" ? removeOfflineCopy() : showStatus(data));
  serviceWorker.oncontrollerchange = () => {
    if (afterUpdate) return afterUpdate();
    // This tab may be in mid-roll, so it is only offered the update.
    updatedInAnotherTab = wasControlled;
    wasControlled = true;
    review();
    serviceWorker.controller?.postMessage("check");
  };
  // Ahead of Material and links.js, which would show the old release's page.
  addEventListener("click", takeOfferedUpdate, true);
  watchLinks();
  lookForUpdate();
  onEachPage(lookIfDue);
  document.addEventListener("visibilitychange", lookIfDue);
  addEventListener("online", lookForUpdate);
}

export function workOffline() {
  // A page from another release must not meet this one's engine.
  onEachPage(() => python.isOutdated() && location.reload());
  connectBar(() => {
    dismissed = true;
    settledLink = location.href;
    review();
  });
  let isControlled;
  try {
    isControlled = navigator.serviceWorker.controller !== null;
  } catch {
    // Plain http, or blocked storage.
  }
  const canSave = config.offline && isControlled !== undefined;
  if (!canSave) showStatus("unavailable");
  if (canSave && isControlled) {
    fetchEdition().then(review);
    return keepUpToDate();
  }
  // A first visit leaves the line to the dice, and saves them without downloading them again.
  const ready = new Promise((resolve) => python.events.addEventListener("ready", resolve));
  Promise.race([ready, new Promise((resolve) => setTimeout(resolve, EDITION_WAIT_MILLISECONDS))]).then(fetchEdition);
  if (canSave) ready.then(python.kept).then(keepUpToDate);
}
