// Fetching the runtime's parts in the worker, and sharing them with the service worker.

/** A failure whose message is written for the reader. */
export class ExplainedError extends Error {}

/** One that casts no doubt on the browser's cached copies, so a retry keeps what has already arrived. */
export class ConnectionError extends ExplainedError {}

/** @typedef {Uint8Array<ArrayBuffer>[]} Pieces */
/** @typedef {{ afresh: boolean, signal?: AbortSignal }} Options Afresh, to pass over the browser's cache. */

/** The scripts live in assets/pyrules/<digest>/. */
export const root = new URL("../../../", import.meta.url).href;

const SERVICE_WORKERS_CACHE = `pyrules:${root}`;
const TYPES = { wasm: "application/wasm", js: "text/javascript" };

/**
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream
 * @param {(bytes: number) => void} [onBytes]
 */
export async function collect(stream, onBytes) {
  const reader = stream.getReader();
  /** @type {Pieces} */
  const pieces = [];
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    pieces.push(piece.value);
    onBytes?.(piece.value.length);
  }
  return pieces;
}

/**
 * @param {[path: string, size: number]} file As the build wrote it.
 * @param {Options} options
 * @param {(bytes: number) => void} onBytes
 * @returns The body to use as it arrives, and the whole of it once it is known to be complete.
 */
export async function download([path, size], { afresh, signal }, onBytes) {
  // These files are named by their content, so a cached one never needs checking.
  const response = await fetch(root + path, { cache: afresh ? "reload" : "force-cache", signal }).catch(() => {
    throw new ConnectionError("The dice could not be downloaded. Check your connection.");
  });
  if (!response.ok || !response.body) {
    throw new ExplainedError(
      `Part of the dice is missing from the site (error ${response.status}). Reloading may help.`,
    );
  }
  const [body, copy] = response.body.tee();
  const whole = collect(copy, onBytes).then(
    (pieces) => {
      if (pieces.reduce((sum, { length }) => sum + length, 0) === size) return pieces;
      throw new ExplainedError("The download of the dice was cut short or damaged.");
    },
    () => {
      throw new ConnectionError("The download of the dice was cut short. Check your connection.");
    },
  );
  return { body, whole };
}

/**
 * A script or wasm is refused without its exact type, which not every host sends.
 * @param {string} path
 * @param {BodyInit} body
 */
export function typedResponse(path, body) {
  const type = TYPES[/** @type {keyof typeof TYPES} */ (path.split(".").pop())];
  return new Response(body, { headers: type ? { "Content-Type": type } : {} });
}

/** @param {string} path */
export const savedCopy = async (path) =>
  self.caches?.match(root + path, { cacheName: SERVICE_WORKERS_CACHE }).catch(() => undefined);

/** @param {string} path */
export const discardSavedCopy = async (path) => (await caches.open(SERVICE_WORKERS_CACHE)).delete(root + path);

/** @param {Map<string, Pieces>} files By path. The service worker then has no need to download them again. */
export async function saveForOffline(files) {
  const cache = await caches.open(SERVICE_WORKERS_CACHE);
  for (const [path, pieces] of files) {
    if (!(await cache.match(root + path))) await cache.put(root + path, typedResponse(path, new Blob(pieces)));
  }
}
