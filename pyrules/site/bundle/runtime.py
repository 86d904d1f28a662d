"""The Python that the browser runs: only the modules that are used, compiled ahead of time.

Compiling source is most of stock Pyodide's start-up. Pyodide under Node does it here instead, once.
"""

import json
import shutil
import zlib
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

from pyrules.site.bundle import npm
from pyrules.site.bundle.cache import Files, cached, zipped
from pyrules.widgets import all_kinds, module_name

HERE = Path(__file__).parent
# Loaded at the start, beside the standard library. The others are fetched when a widget first asks for them.
ENGINE = ("pyrules", "htpy", "markupsafe")
LATE = ("icepool", "segno")
BUILD_ONLY = ("pyrules/site/", "pyrules/cli/")
# Imported inside functions, where tracing imports cannot see them.
ON_RARE_PATHS = ("difflib", "traceback", "heapq", "encodings.ascii", "encodings.latin_1", "encodings.cp437")
# What the browser gets in place of modules whose imports cost more than all that we use of them.
STAND_INS = {
    # The event loop. Pyodide's core imports asyncio, but uses it only to await, which the engine never does.
    "asyncio/__init__.py": "",
    "pyodide/__init__.py": "",
    # The package installer, with shutil, tempfile and zipfile. Pyodide's start-up reads these three names.
    "pyodide/_package_loader.py": (
        "class Folder:\n def __str__(self): return '/lib'\n"
        "SITE_PACKAGES = DSO_DIR = Folder()\n"
        "def init_loaded_packages(): pass"
    ),
    # The public API, which imports the whole engine.
    "pyrules/__init__.py": "",
    # Image writers, with xml, email and http. The widgets draw the matrix themselves.
    "segno/writers.py": "",
}


def _sources() -> Iterator[tuple[str, bytes]]:
    for package in (*ENGINE, *LATE):
        spec = find_spec(package)
        assert spec is not None
        folder = Path(spec.origin or "").parent
        for path in sorted(folder.rglob("*.py")):
            name = path.relative_to(folder.parent).as_posix()
            if not name.startswith(BUILD_ONLY):
                yield name, path.read_bytes()


def archives(cache: Path) -> Files:
    """The zips, by name: "stdlib", "engine", and each late package.

    Each is compressed whole rather than file by file: that is smaller, and the browser inflates faster than Python.
    """
    pyodide, sources = npm.fetch(npm.PYODIDE, cache), dict(_sources())
    recipe = [(HERE / name).read_bytes() for name in ("runtime.py", "tracer.py", "tracer.mjs")]
    inputs = [pyodide.name.encode(), *recipe, zipped(sources)]
    return cached(cache, "compiled", inputs, lambda scratch: _compile(pyodide, sources, scratch))


def _compile(pyodide: Path, sources: Mapping[str, bytes], scratch: Path) -> Files:
    with ZipFile(pyodide / "python_stdlib.zip") as stock:
        library = {name: stock.read(name) for name in stock.namelist() if name.endswith(".py")}
    stand_ins = {name: text.encode() for name, text in STAND_INS.items()}
    (scratch / "everything.zip").write_bytes(zipped({**library, **sources, **stand_ins}))
    start = ["pyrules.bridge", *map(module_name, all_kinds()), *ON_RARE_PATHS]
    (scratch / "stages.json").write_text(json.dumps({"stdlib": start} | {name: [name] for name in LATE}))
    shutil.copyfile(HERE / "tracer.py", scratch / "tracer.py")
    npm.run("node", HERE / "tracer.mjs", pyodide, folder=scratch, advice="It needs Node.js 20 or newer.")
    # A package cannot be spread over two zips, so all of it goes with the first stage that uses any of it.
    homes = dict.fromkeys(ENGINE, "engine")
    zips: dict[str, dict[str, bytes]] = {}
    for stage, name, code in json.loads((scratch / "compiled.json").read_text()):
        home = homes.setdefault(name.partition("/")[0], stage)
        zips.setdefault(home, {})[name] = bytes.fromhex(code)
    return {name: zlib.compress(zipped(files), 9) for name, files in zips.items()}
