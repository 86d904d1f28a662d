// The worker's Python: starting it, adding late code to it, and asking it.

import {
  collect,
  discardSavedCopy,
  download,
  ExplainedError,
  root,
  savedCopy,
  saveForOffline,
  typedResponse,
} from "./download.js";
import { admitToBeingAnIPad, loadFromMemory } from "./pyodide-patches.js";

/** @typedef {{ laterPacks: string[], afresh: boolean, isIPad: boolean, isControlled: boolean }} Extras */
/** @typedef {import("./site.js").Config & Extras} Setup */
/** @typedef {(fraction: number) => void} Report */
/** @typedef {ReadableStream<Uint8Array<ArrayBuffer>>} Stream */

const LONGEST_ANSWER_SECONDS = 10;
// Long enough for the taps that waited for Python to be answered first.
const PAUSE_AFTER_START_MILLISECONDS = 300;
const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

/** @type {Setup} */
let setup;
/** @type {{ FS: { writeFile(path: string, data: Uint8Array): void }, pyimport: Function, setInterruptBuffer: Function }} */
let pyodide;
/** @type {{ add_pack(path: string): void, answer(ask: unknown, request: string): string | undefined, wanted: string }} */
let importer;
/** @type {unknown} */
let askBridge;
/** Whether the request in hand has run for too long. */
let isOverdue = () => false;
/** @type {Promise<unknown> | undefined} */
let keeping;
/** @type {Map<string, Job>} The start and each late pack, by name. */
const jobs = new Map();
/** @type {Map<string, import("./download.js").Pieces>} What has been downloaded, until it is saved for offline use. */
const unsaved = new Map();

/** Work that is done once, however many tabs ask for it, and whose progress they all hear. */
class Job {
  /** @type {Set<Report>} */
  listeners = new Set();
  aborter = new AbortController();
  #received = 0;
  #expected = 0;
  progress = 0;

  /** @param {(job: Job) => Promise<void>} work */
  constructor(work) {
    this.done = work(this).finally(() => this.listeners.clear());
  }

  /** @param {number} progress */
  report(progress) {
    this.progress = progress;
    for (const listener of this.listeners) listener(progress);
  }

  /** @param {Report} listener */
  join(listener) {
    this.listeners.add(listener);
    listener(this.progress);
    return this.done;
  }

  /**
   * Download a part, and make it ready for use as it arrives.
   * @template T
   * @param {string} name
   * @param {boolean} afresh
   * @param {(body: Stream, whole: Promise<unknown>) => Promise<T>} use
   */
  async load(name, afresh, use) {
    const [path, size] = setup.downloads[name];
    this.#expected += size;
    const { body, whole } = await download([path, size], { afresh, signal: this.aborter.signal }, (bytes) => {
      this.#received += bytes;
      this.report(Math.min(this.#received / this.#expected, 0.99));
    });
    const used = use(body, whole);
    // A failed download explains more than the failure that it causes here, so it is awaited first.
    used.catch(() => {});
    const [pieces, value] = [await whole, await used];
    if (!path.endsWith(".xz")) unsaved.set(path, pieces);
    return value;
  }
}

/** @param {Stream} body */
const inflate = (body) => new Response(body.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();

/**
 * @param {Job} job
 * @param {string} name
 */
function loadScript(job, name) {
  const run = () => import(root + setup.downloads[name][0]);
  // From the network, a bare import would report no progress, and could not get past a bad copy in the cache.
  if (setup.isControlled && !setup.afresh) return run();
  return job.load(name, setup.afresh, (_, whole) => whole.then(run));
}

/** @param {Job} job The wasm is most of the download, so it travels as xz, and is saved unpacked. */
function downloadWasm(job) {
  const [path] = setup.downloads.wasm;
  const decoder = loadScript(job, "decoder");
  const compiled = job.load("packedWasm", setup.afresh, async (body) => {
    const [wasm, copy] = new (await decoder).XzReadableStream(body).tee();
    const [module, pieces] = await Promise.all([
      WebAssembly.compileStreaming(typedResponse(path, wasm)),
      collect(copy),
    ]);
    unsaved.set(path, pieces);
    return module;
  });
  return Promise.all([compiled, decoder]).then(([module]) => module);
}

/** @param {Response} saved */
async function compileSavedWasm(saved) {
  const [path] = setup.downloads.wasm;
  try {
    // A browser keeps compiled code only for a response that has come from `fetch` untouched.
    const response = setup.isControlled ? await fetch(root + path).catch(() => saved) : saved;
    const isTyped = response.headers.get("Content-Type") === "application/wasm";
    return await WebAssembly.compileStreaming(isTyped ? response : typedResponse(path, await response.blob()));
  } catch (error) {
    await discardSavedCopy(path);
    throw error;
  }
}

/** Asked first, so that nobody downloads megabytes that cannot run. */
function requireWebAssembly() {
  try {
    new WebAssembly.Module(EMPTY_MODULE);
  } catch {
    throw new ExplainedError("This browser or this site does not allow the WebAssembly that the dice need.");
  }
}

/** @param {ArrayBuffer} pack */
function addPack(pack) {
  pyodide.FS.writeFile("/tmp/pack", new Uint8Array(pack));
  importer.add_pack("/tmp/pack");
}

/** @param {Job} job */
async function boot(job) {
  requireWebAssembly();
  if (setup.isIPad) admitToBeingAnIPad();
  const saved = await savedCopy(setup.downloads.wasm[0]);
  const [module, loader, core, stdlib, engine, rules] = await Promise.all([
    saved ? compileSavedWasm(saved) : downloadWasm(job),
    loadScript(job, "loader"),
    loadScript(job, "core"),
    job.load("stdlib", setup.afresh, inflate),
    job.load("engine", setup.afresh, inflate),
    job.load("rules", setup.afresh, (body) => new Response(body).text()),
  ]);
  job.report(1);
  const options = { indexURL: root + setup.pyodide, lockFileContents: setup.lock, createPyodideModule: core.default };
  const load = () => loader.loadPyodide(options);
  pyodide = await loadFromMemory(load, module, stdlib, () => isOverdue());
  importer = pyodide.pyimport("sitecustomize");
  addPack(engine);
  askBridge = pyodide.pyimport("pyrules.bridge").Bridge(rules).answer;
  keeping = fetchLaterPacksAndSave();
}

/** A failure here costs nothing: a request that needs a pack asks again, and the service worker fills any gap. */
async function fetchLaterPacksAndSave() {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_AFTER_START_MILLISECONDS));
  await save();
  for (const name of setup.laterPacks) await install({ name, afresh: false }, () => {}).catch(() => {});
  await save();
}

async function save() {
  if (setup.offline) await saveForOffline(unsaved).catch(() => {});
  unsaved.clear();
}

/**
 * @param {Setup} given The first tab's. The others are of the same release, since the worker is named by it.
 * @param {Report} report
 */
export function start(given, report) {
  setup ??= given;
  const job = jobs.get("start") ?? new Job(boot);
  jobs.set("start", job);
  return job.join(report);
}

/**
 * @param {{ name: string, afresh: boolean }} wanted Afresh, if this tab has seen it fail or stall.
 * @param {Report} report
 */
export function install({ name, afresh }, report) {
  let job = jobs.get(name);
  if (!job || (afresh && job.progress < 1)) {
    // The browser would queue this download behind one that has stalled.
    job?.aborter.abort();
    const attempt = new Job(async (job) => {
      addPack(await job.load(name, afresh, inflate));
      job.report(1);
    });
    attempt.done.catch(() => jobs.get(name) === attempt && jobs.delete(name));
    jobs.set(name, attempt);
    job = attempt;
  }
  return job.join(report);
}

export function shutDown() {
  // A stalled download would outlive a shared worker, and the next worker's would be queued behind it.
  for (const job of jobs.values()) job.aborter.abort();
  close();
}

export const kept = () => keeping;

/**
 * @param {string} request
 * @param {() => void} onSlowSecond Called for each second that the answer takes, up to the limit.
 * @returns The reply, or the pack that has to be installed before the request is made again.
 */
export function answer(request, onSlowSecond) {
  let [seconds, since] = [0, performance.now()];
  isOverdue = () => {
    if (performance.now() - since < 1000) return false;
    since = performance.now();
    // Counted, not subtracted, since a phone may have been asleep in between.
    if (++seconds < LONGEST_ANSWER_SECONDS) onSlowSecond();
    return seconds >= LONGEST_ANSWER_SECONDS;
  };
  // No page can end a shared worker that is in an endless loop, so it has to get out by itself.
  // Any buffer switches on Python's polling, which pyodide-patches.js answers.
  pyodide.setInterruptBuffer([]);
  try {
    return importer.answer(askBridge, request) ?? { needs: importer.wanted };
  } catch (error) {
    throw seconds < LONGEST_ANSWER_SECONDS ? error : new ExplainedError("That took too long, so the dice gave up.");
  } finally {
    pyodide.setInterruptBuffer();
  }
}
