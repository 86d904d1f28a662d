"""Reaching into Python's worker, which Playwright cannot see when it is shared."""

from tests.browser.mishaps import after

PACKED_WASM = "pyodide.asm.wasm.xz"
NO_SHARED_WORKERS = "delete window.SharedWorker"

# The worker keeps Pyodide to itself, so `runPython` reaches Python through its C API.
_BACK_DOOR = """
{
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...given) => {
    const instance = await instantiate(...given);
    const { PyRun_SimpleString, PyGILState_Ensure, PyGILState_Release, malloc, memory } = instance.exports ?? {};
    if (PyRun_SimpleString) self.runPython = (code) => {
      const address = malloc(code.length + 1);
      new Uint8Array(memory.buffer).set(new TextEncoder().encode(`${code}\\0`), address);
      const state = PyGILState_Ensure();
      PyRun_SimpleString(address);
      PyGILState_Release(state);
    };
    return instance;
  };
  self.door = new BroadcastChannel("tests");
  door.onmessage = ({ data }) => door.postMessage({ result: (0, eval)(data) });
}
"""
_KNOCK = """code => new Promise((resolve) => {
  const door = new BroadcastChannel("tests");
  door.onmessage = ({ data }) => resolve(data.result, door.close());
  door.postMessage(code);
})"""
# Every request passes through `json.loads`.
_BEFORE_NEXT_REQUEST = """
import js, json
def once(text, loads=json.loads):
    json.loads = loads
    {}
    return loads(text)
json.loads = once
"""


def open_workers(host):
    """Workers that start from now on can be reached by the functions below."""
    host.faults["/worker.js"] = after(_BACK_DOOR)


def in_worker(reader, script):
    return reader.page.evaluate(_KNOCK, script)


def during_next_request(reader, python):
    in_worker(reader, f"runPython(`{_BEFORE_NEXT_REQUEST.format(python)}`)")


def shared_workers(reader):
    """The ids of those that are running for this reader."""
    devtools = reader.page.context.new_cdp_session(reader.page)
    own = devtools.send("Target.getTargetInfo")["targetInfo"]["browserContextId"]
    targets = devtools.send("Target.getTargets", {"filter": [{"type": "shared_worker"}]})["targetInfos"]
    return [target["targetId"] for target in targets if target["browserContextId"] == own]
