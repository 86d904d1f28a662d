// The page's end of the worker that runs Python. Every call has a deadline, so nothing can hang.

import { config, html, release, root, touched } from "./site.js";

// Seconds of silence. A download reports each piece, so a slow one is left to finish.
const PATIENCE = { download: 20, start: 60, answer: 10 };
const STALLED = "The download of the dice has stalled.";
const STOPPED = "The dice stopped answering.";
const NOT_LOADED = "The dice could not be loaded. Check your connection.";
const NO_WEBASSEMBLY = "This browser has WebAssembly switched off, and the dice need it.";

/** @typedef {keyof typeof PATIENCE} Stage */
/** @typedef {{ resolve(value: string): void, reject(error: Error): void, stage: Stage, timer?: number }} Call */
/** @typedef {{ id: number, progress?: number, value: string, error?: string, fatal?: boolean, unreachable?: boolean }} Message */

/** @type {Map<number, Call>} */
const calls = new Map();
/** @type {Map<string, Promise<unknown>>} The late packages that this worker has, or is fetching. */
const installs = new Map();
/** @type {Set<string>} Those that have failed before, perhaps over a bad copy in the browser's cache. */
const suspects = new Set();
const ownRelease = release();
/** @type {Worker | undefined} */
let worker;
/** @type {Promise<void> | undefined} */
let starting;
let lastId = 0;
let failed = "";
// A bad line is no reason to download again what has already arrived.
let cacheIsSuspect = false;

/** Under Save-Data, nothing is downloaded until the reader touches a widget. */
const allowed = new Promise((resolve) => {
  const savesData = /** @type {{ connection?: { saveData: boolean } }} */ (navigator).connection?.saveData;
  // Under a service worker the files are here already.
  if (!savesData || navigator.serviceWorker?.controller) resolve(null);
  for (const type of ["pointerdown", "click", "focusin"]) {
    addEventListener(type, (event) => touched(event, "pyrules-widget, pyrules-view") && resolve(null), true);
  }
});

/** Fires "ready" and "failed", and "recovered" when the one follows the other. */
export const events = new EventTarget();

export const isReady = () => html.dataset.python === "ready";

/** Whether an instant page change has brought in a page that was built for another engine, or other rules. */
export const isOutdated = () => release() !== ownRelease;

/** Why Python could not start, while that is the latest news. */
export const failure = () => (starting ? "" : failed);

/** @param {string} cause */
function stop(cause) {
  worker?.terminate();
  worker = starting = undefined;
  installs.clear();
  html.dataset.python = "stopped";
  for (const id of calls.keys()) finish(id)?.reject(new Error(cause));
}

/** @param {number} id */
function finish(id) {
  const call = calls.get(id);
  clearTimeout(call?.timer);
  calls.delete(id);
  return call;
}

/**
 * @param {Call} call
 * @param {number} id
 */
function watch(call, id) {
  clearTimeout(call.timer);
  // A phone pauses hidden tabs, which is no fault. The wait begins again when the reader is back.
  if (document.hidden) return;
  // A stalled download is no reason to stop a Python that is running.
  const expire = () => (call.stage === "download" ? finish(id)?.reject(new Error(STALLED)) : stop(STOPPED));
  call.timer = setTimeout(expire, PATIENCE[call.stage] * 1000);
}

document.addEventListener("visibilitychange", () => calls.forEach(watch));

/** @param {number} fraction */
function showProgress(fraction) {
  const percent = `${Math.floor(fraction * 100)}%`;
  // Not on the root, where each change would restyle the whole page while Python needs the processor.
  for (const meter of document.querySelectorAll(".pr-loading, [data-waiting] :is(.pr-main, .pr-inline)")) {
    meter.setAttribute("style", `--pr-progress: ${percent}; --pr-percent: "${percent}"`);
  }
}

/** @param {MessageEvent<Message>} event */
function receive({ data: { id, progress, value, error, fatal, unreachable } }) {
  const call = calls.get(id);
  if (!call) return;
  if (error !== undefined && !isReady()) cacheIsSuspect = !unreachable;
  if (progress !== undefined) {
    if (!isReady()) showProgress(progress);
    call.stage = progress < 1 ? "download" : "start";
    watch(call, id);
  } else if (error === undefined) finish(id)?.resolve(value);
  else if (fatal) stop(error);
  else finish(id)?.reject(new Error(error));
}

/**
 * @param {"start" | "install" | "answer" | "kept"} task
 * @param {unknown} [argument]
 * @returns {Promise<string>}
 */
function send(task, argument) {
  return new Promise((resolve, reject) => {
    /** @type {Call} */
    const call = { resolve, reject, stage: task === "answer" ? task : "download" };
    calls.set(++lastId, call);
    watch(call, lastId);
    worker?.postMessage({ id: lastId, task, argument });
  });
}

/** @param {string} name A worker cannot be told to pass over a bad copy in the browser's cache, so replace that. */
async function fetchAfresh(name) {
  const signal = AbortSignal.timeout(PATIENCE.download * 1000);
  await (await fetch(new URL(name, import.meta.url), { cache: "reload", signal })).blob();
}

async function launch() {
  html.dataset.python = "loading";
  showProgress(0);
  if (typeof WebAssembly === "undefined") throw new Error(NO_WEBASSEMBLY);
  if (failed === NOT_LOADED) await fetchAfresh("worker.js").catch(() => {});
  try {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  } catch {
    throw new Error("The dice cannot run in a page that was opened as a file, or where workers are blocked.");
  }
  worker.onmessage = receive;
  worker.onerror = () => stop(isReady() ? STOPPED : NOT_LOADED);
  const recovering = failed !== "";
  await send("start", { ...config, root: root.href, afresh: cacheIsSuspect });
  failed = "";
  cacheIsSuspect = false;
  html.dataset.python = "ready";
  events.dispatchEvent(new Event("ready"));
  if (recovering) events.dispatchEvent(new Event("recovered"));
}

/** Start Python, unless it is running or on its way. */
export function start() {
  starting ??= allowed.then(launch).catch((/** @type {Error} */ error) => {
    stop(error.message);
    failed = error.message;
    events.dispatchEvent(new Event("failed"));
    throw error;
  });
  return starting;
}

/** Start with nobody waiting. A failure is still announced. */
export const warmUp = () => start().catch(() => {});

/** @param {string} request JSON text, as is the reply. */
export const answer = (request) => send("answer", request);

/** @param {string} name A package that is fetched only when a widget first wants it. */
export async function install(name) {
  await start();
  const installed = installs.get(name) ?? send("install", { name, afresh: suspects.has(name) });
  installs.set(name, installed);
  await installed.catch((error) => {
    installs.delete(name);
    suspects.add(name);
    throw error;
  });
}

/** Settles once the worker has handed what it downloaded to the offline cache, or has given up. */
export const kept = () => send("kept").catch(() => {});
