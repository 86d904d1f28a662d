// Takes requests from one tab or from many, and runs them in Python, off the pages' threads.

import { ConnectionError, ExplainedError } from "./download.js";
import * as interpreter from "./interpreter.js";

/**
 * @typedef {object} Message From the worker to a page.
 * @property {number} [id] The call that it is about.
 * @property {number} [progress] Of the call's download, from 0 to 1.
 * @property {unknown} [value] The call's result.
 * @property {string} [error] Why it failed, in words for the reader.
 * @property {boolean} [fatal] Python may not have survived, so the page must start another.
 * @property {boolean} [unreachable] The fault was the connection's, and not a cached file's.
 * @property {boolean} [busy] To every tab: Python is at work on a slow request, and has not hung.
 * @property {string} [lock] A Web Lock that a shared worker holds for as long as it lives.
 */
/** @typedef {{ postMessage(message: Message): void, onmessage: ((event: MessageEvent) => void) | null }} Port */

/** @type {Record<string, string>} */
const FAULTS = {
  start: "The dice could not start in this browser.",
  install: "Part of the dice could not be unpacked.",
  answer: "Something went wrong with that. It is our fault, not yours.",
};

/** @type {Port[]} */
const ports = [];

function announceBusy() {
  for (const port of ports) port.postMessage({ busy: true });
}

/** @type {Record<string, (argument: never, report: (progress: number) => void) => unknown>} */
const TASKS = {
  start: interpreter.start,
  install: interpreter.install,
  kept: interpreter.kept,
  answer: (request) => interpreter.answer(request, announceBusy),
  close: interpreter.shutDown,
};

/** @param {Port} port */
function serve(port) {
  ports.push(port);
  port.onmessage = async ({ data: { id, task, argument } }) => {
    try {
      const report = (/** @type {number} */ progress) => id && port.postMessage({ id, progress });
      port.postMessage({ id, value: await TASKS[task](/** @type {never} */ (argument), report) });
    } catch (error) {
      const explained = error instanceof ExplainedError;
      if (!explained) console.error(error);
      // Python survives an exception in an answer. After anything else it may not.
      const fatal = !explained && !(task === "answer" && /** @type {Error} */ (error)?.name === "PythonError");
      const unreachable = error instanceof ConnectionError;
      port.postMessage({ id, error: explained ? error.message : FAULTS[task], fatal, unreachable });
    }
  };
}

if ("onconnect" in self) {
  const lock = crypto.randomUUID();
  const held = new Promise((resolve) => navigator.locks.request(lock, () => new Promise(() => resolve(null))));
  self.onconnect = (/** @type {MessageEvent} */ { ports: [port] }) => {
    serve(port);
    held.then(() => port.postMessage({ lock }));
  };
} else serve(self);
