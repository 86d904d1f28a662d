// Everything that the worker changes in order to run Pyodide. Check each patch whenever Pyodide is upgraded.
// The Python modules that the build replaces are in bundle/stand_ins.py.

/**
 * Pyodide avoids a WebAssembly feature that crashes iOS 18 (its issue 5428). An iPad calls itself a Mac, so Pyodide
 * knows one by its touch points, which a worker cannot see (its issue 5670). This must come before its scripts load.
 */
export function admitToBeingAnIPad() {
  Object.defineProperty(navigator, "userAgent", { value: `${navigator.userAgent} iPad` });
}

/**
 * `loadPyodide`, from files that are already here.
 * @template Pyodide
 * @param {() => Promise<Pyodide>} load
 * @param {WebAssembly.Module} module
 * @param {ArrayBuffer} stdlib
 * @param {() => boolean} shouldInterrupt Asked now and then while Python runs, if it has any interrupt buffer.
 * @returns {Promise<Pyodide>}
 */
export function loadFromMemory(load, module, stdlib, shouldInterrupt) {
  const [ownFetch, { instantiateStreaming }] = [fetch, WebAssembly];
  return new Promise((resolve, reject) => {
    // Pyodide would fetch the wasm and the standard library again. It reads only the library from this response.
    self.fetch = async () => new Response(stdlib);
    // It cannot be given a compiled module, and it waits for ever if the module cannot be instantiated.
    WebAssembly.instantiateStreaming = async (_, imports = {}) => {
      answerSignalPolls(imports, shouldInterrupt);
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(reject);
      return { module, instance: await instance };
    };
    load().then(resolve, reject);
  }).finally(() => {
    self.fetch = ownFetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  });
}

/**
 * Python polls for signals as it runs. It is meant to read memory shared with the page, which needs headers that a
 * static host does not send. Our own function in that place lets the worker watch the clock by itself.
 * @param {WebAssembly.Imports} imports
 * @param {() => boolean} shouldInterrupt
 */
function answerSignalPolls(imports, shouldInterrupt) {
  const SIGINT = 2;
  // Reading the clock at every poll would slow Python by about a third.
  const POLLS_PER_LOOK = 50;
  let polls = 0;
  imports.env._Py_CheckEmscriptenSignals_Helper = () => (++polls % POLLS_PER_LOOK || !shouldInterrupt() ? 0 : SIGINT);
}
