"""The Python that the browser runs: only the modules that are used, compiled ahead of time, in a few packs.

Compiling source is most of stock Pyodide's start-up. Pyodide under Node does it here instead, once.
"""

import json
import lzma
import marshal
import shutil
import zlib
from collections import defaultdict
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from pyrules.site.bundle import npm
from pyrules.site.bundle.cache import Files, cached, unzipped, zipped
from pyrules.site.bundle.stand_ins import STAND_INS
from pyrules.widgets import all_kinds, module_name

HERE = Path(__file__).parent
ENGINE = ("pyrules", "htpy", "markupsafe")
# Each has a pack of its own, which is fetched when a widget first asks for it.
LATE = ("icepool", "segno")
BUILD_ONLY = ("pyrules/site/", "pyrules/cli/", "pyrules/copies/")
# Whatever this widget does not import is left to the pack called "rest", which is fetched once Python is running.
FIRST_KIND = "check"
# Python looks codecs up by name, so no import statement shows that they are needed.
CODECS = ("encodings.ascii", "encodings.latin_1", "encodings.cp437", "encodings.utf_8_sig")
# Python needs these before it can run our importer, so they are plain files in its library's zip.
BEFORE_THE_IMPORTER = ("encodings/__init__.pyc", "encodings/aliases.pyc", "encodings/utf_8.pyc")
# Every Python reads this version of marshal, and writes equal content as equal bytes.
_PLAIN_MARSHAL = 2


def _sources() -> Iterator[tuple[str, bytes]]:
    for package in (*ENGINE, *LATE):
        spec = find_spec(package)
        assert spec is not None
        folder = Path(spec.origin or "").parent
        for path in sorted(folder.rglob("*.py")):
            name = path.relative_to(folder.parent).as_posix()
            if not name.startswith(BUILD_ONLY):
                yield name, path.read_bytes()


def packed_wasm(cache: Path) -> bytes:
    """Pyodide's wasm as xz, which is a quarter smaller than the gzip that a host would send."""
    pyodide = npm.fetch(npm.PYODIDE, cache)
    # The decoder allocates the dictionary, and checks only CRC32. Wasm has no alignment for `pb` to exploit.
    settings = {"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 4 << 20, "pb": 0}

    def compress(_: Path) -> Files:
        wasm = (pyodide / "pyodide.asm.wasm").read_bytes()
        return {"xz": lzma.compress(wasm, check=lzma.CHECK_CRC32, filters=[settings])}

    return cached(cache, "packed", [pyodide.name.encode(), json.dumps(settings).encode()], compress)["xz"]


def packs(cache: Path) -> Files:
    """By name, and each deflated whole: "stdlib" and "engine" for the first roll, "rest", and each late package."""
    pyodide, sources = npm.fetch(npm.PYODIDE, cache), dict(_sources())
    sources |= {name: text.encode() for name, text in STAND_INS.items()}
    sources["importer.py"] = (HERE / "importer.py").read_bytes()
    recipe = [(HERE / name).read_bytes() for name in ("runtime.py", "tracer.py", "tracer.mjs")]
    inputs = [pyodide.name.encode(), *recipe, zipped(sources)]
    return cached(cache, "compiled", inputs, lambda scratch: _pack(*_compile(pyodide, sources, scratch)))


def _compile(pyodide: Path, sources: Files, scratch: Path) -> tuple[dict[str, str], Files, bytes]:
    """Each module's pack and its code, by the path of its .pyc, and the header of such a file."""
    library = {name: text for name, text in unzipped(pyodide / "python_stdlib.zip").items() if name.endswith(".py")}
    (scratch / "everything.zip").write_bytes(zipped({**library, **sources}))
    plan = ["pyrules.bridge", module_name(FIRST_KIND), *CODECS], [*map(module_name, all_kinds())], LATE
    (scratch / "plan.json").write_text(json.dumps(plan))
    shutil.copyfile(HERE / "tracer.py", scratch / "tracer.py")
    npm.run("node", HERE / "tracer.mjs", pyodide, folder=scratch, advice="It needs Node.js 20 or newer.")
    homes, code, header = json.loads((scratch / "compiled.json").read_bytes())
    homes = {f"{path}c": pack for path, pack in homes.items()}
    return homes, {f"{path}c": bytes.fromhex(text) for path, text in code.items()}, bytes.fromhex(header)


def _pack(homes: dict[str, str], code: Files, header: bytes) -> Files:
    contents: dict[str, dict[str, bytes | str]] = defaultdict(dict)
    for path, home in sorted(homes.items()):
        package = path.partition("/")[0]
        if home == "first":
            # Apart, so that a new release of ours seldom costs players the standard library again.
            home = "engine" if package in ENGINE else "stdlib"
        elif package not in LATE:
            # A note of where it is. A late package has none, so that a widget can see that it is absent.
            contents["engine"][path] = home
        if path not in BEFORE_THE_IMPORTER:
            contents[home][path] = code[path]
    packed = {name: marshal.dumps(modules, _PLAIN_MARSHAL) for name, modules in contents.items()}
    files = {path: header + code[path] for path in BEFORE_THE_IMPORTER}
    packed["stdlib"] = zipped(
        files | {"sitecustomize.pyc": header + code["importer.pyc"], "stdlib.pack": packed["stdlib"]}
    )
    return {name: zlib.compress(pack, 9) for name, pack in packed.items()}
