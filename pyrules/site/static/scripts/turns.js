// Tabs take turns to change the storage, and each sees what the one before it wrote.
//
// A lock alone is not enough: a browser passes localStorage to other tabs a little later than it passes a lock.
// So a writer ends by storing a count, and holds a second lock named by it. The next waits until that count arrives.

import { root } from "./site.js";

const TURN = `pyrules-turn:${root.pathname}`;
const WRITTEN = `${TURN}#`;
// Far longer than a write takes to reach another tab.
const ARRIVAL_MILLISECONDS = 2000;

const count = () => Number(localStorage.getItem(TURN)) || 0;

/** @param {(stop: () => void) => void} [until] */
const pause = (until) =>
  new Promise((stop) => {
    setTimeout(stop, ARRIVAL_MILLISECONDS);
    until?.(() => stop(null));
  });

async function awaitOthersWrites() {
  const { held = [] } = await navigator.locks.query();
  const counts = held.map(({ name = "" }) => (name.startsWith(WRITTEN) ? Number(name.slice(WRITTEN.length)) : 0));
  const latest = Math.max(0, ...counts);
  if (count() >= latest) return latest;
  const listening = new AbortController();
  await pause((stop) => addEventListener("storage", () => count() >= latest && stop(), { signal: listening.signal }));
  listening.abort();
  return latest;
}

/** @param {number} latest */
async function announceWrite(latest) {
  const next = Math.max(latest, count()) + 1;
  localStorage.setItem(TURN, `${next}`);
  await new Promise((granted) =>
    navigator.locks.request(WRITTEN + next, { mode: "shared" }, () => {
      granted(null);
      return pause();
    }),
  );
}

/**
 * @template T
 * @param {() => T} change Reads and writes the storage, all at once.
 * @returns {Promise<T>}
 */
export function inTurn(change) {
  return new Promise((resolve, reject) => {
    let done = false;
    const run = () => {
      if (done) return;
      done = true;
      try {
        resolve(change());
      } catch (error) {
        reject(error);
      }
    };
    const takeTurn = async () =>
      navigator.locks.request(TURN, async () => {
        const latest = await awaitOthersWrites();
        run();
        await announceWrite(latest);
      });
    // Plain http has no locks, and storage that is blocked or full has no count.
    takeTurn().catch(run);
  });
}
