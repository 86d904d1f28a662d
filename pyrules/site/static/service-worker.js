// Keeps one whole release of the site, and serves nothing else until the reader takes the next.
// The build puts RELEASE above this: the folder of files named by content, and a stamp for every file.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = worker.registration.scope;
// Releases share one cache, so that an update downloads only what changed.
const CACHE = `pyrules:${root}`;
const PARALLEL_DOWNLOADS = 4;
const NOT_SAVED = `<!doctype html><html lang=en><meta name=viewport content="width=device-width"><title>Not saved</title>
<body style="font:18px/1.5 system-ui;margin:2em"><h1>Not saved on this device</h1>
<p>This page may be newer than your copy of the handbook. Open the link again when you have a connection.
<p><a href="${root}">The rest of the handbook</a> works without one.`;
const paths = Object.keys(RELEASE.files);
// `mkdocs serve` publishes a release with no files, to remove a worker that would hide its edits.
const isRetired = paths.length === 0;

/** @param {string} path */
const addressOf = (path) => root + path.replace(/(^|\/)index\.html$/, "$1").replace(/[^/]+/g, encodeURIComponent);

/** @param {string} path */
const keyOf = (path) =>
  addressOf(path) + (path.startsWith(RELEASE.immutable) ? "" : `?${encodeURIComponent(RELEASE.files[path])}`);

/** @param {Blob} body */
async function checksumOf(body) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await body.arrayBuffer()));
  return btoa(String.fromCharCode(...bytes));
}

/** @param {string} path Rejects unless the host sends this release's version of it. */
async function fetchVerified(path) {
  const stamp = RELEASE.files[path];
  const isPage = path.endsWith(".html");
  const attempt = async (/** @type {RequestCache} */ cache) => {
    const response = await fetch(addressOf(path), { cache });
    const body = await response.blob();
    const matches = isPage ? (await body.text()).includes(stamp) : (await checksumOf(body)).startsWith(stamp);
    if (!response.ok || !matches) throw new Error(`${path} is from another release`);
    // A copy, since a response that was redirected may not answer a navigation.
    const headers = new Headers(response.headers);
    for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
    return new Response(body, { headers });
  };
  return attempt("force-cache").catch(() => attempt("reload"));
}

async function fill() {
  const cache = await caches.open(CACHE);
  const held = new Set((await cache.keys()).map(({ url }) => url));
  const missing = paths.filter((path) => !held.has(keyOf(path)));
  const work = async () => {
    for (let path = missing.shift(); path; path = missing.shift()) {
      // The page's own worker may have put it there since.
      if (!(await cache.match(keyOf(path)))) await cache.put(keyOf(path), await fetchVerified(path));
    }
  };
  await Promise.all(Array.from({ length: PARALLEL_DOWNLOADS }, work));
}

async function removeOldFiles() {
  // A newer release may already be collecting its files.
  if (worker.registration.installing || worker.registration.waiting) return;
  const cache = await caches.open(CACHE);
  const wanted = new Set(paths.map(keyOf));
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
}

/** Open pages are asked to remove this worker, since a browser may delay its activation while they load. */
async function retire() {
  for (const page of await worker.clients.matchAll({ includeUncontrolled: true })) {
    if (page.url.startsWith(root)) page.postMessage("retired");
  }
  await worker.skipWaiting();
}

/** @param {URL} url */
function pathOf({ origin, pathname }) {
  try {
    const address = origin + pathname;
    return address.startsWith(root)
      ? decodeURIComponent(address.slice(root.length)).replace(/(^|\/)$/, "$1index.html")
      : "";
  } catch {
    return "";
  }
}

/** @param {Request} request For a file that this release lacks, when there is no connection. */
async function fromNextRelease(request) {
  // A waiting release has all its files, and its page will take the update.
  const held = worker.registration.waiting && (await caches.match(request, { cacheName: CACHE, ignoreSearch: true }));
  if (held) return held;
  if (request.mode !== "navigate") return Response.error();
  return new Response(NOT_SAVED, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

worker.addEventListener("install", (event) => event.waitUntil(isRetired ? retire() : fill()));

worker.addEventListener("activate", (event) =>
  event.waitUntil(isRetired ? worker.registration.unregister() : removeOldFiles().then(() => worker.clients.claim())),
);

worker.addEventListener("message", (event) => {
  if (event.data === "update") worker.skipWaiting();
  else if (!isRetired) {
    const reply = (/** @type {string} */ status) => () => event.source?.postMessage(status);
    event.waitUntil(fill().then(reply("ready"), reply("failed")));
  }
});

worker.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const path = pathOf(url);
  if (event.request.method !== "GET") return;
  if (Object.hasOwn(RELEASE.files, path)) {
    event.respondWith(caches.match(keyOf(path), { cacheName: CACHE }).then((held) => held ?? fetch(event.request)));
  } else if (Object.hasOwn(RELEASE.files, `${path}/index.html`)) {
    event.respondWith(Response.redirect(`${url.origin}${url.pathname}/${url.search}`));
  } else if (path && (event.request.mode === "navigate" || path.startsWith(RELEASE.immutable))) {
    event.respondWith(fetch(event.request).catch(() => fromNextRelease(event.request)));
  }
});
