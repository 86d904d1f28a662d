"""Joining scripts to what they import, and shortening scripts and styles."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from pyrules.site.bundle import npm
from pyrules.site.bundle.cache import Files, cached

DRIVER = Path(__file__).with_suffix(".mjs")


def minify(sources: Mapping[str, str], entries: Sequence[str], cache: Path) -> Files:
    """One file for each entry, under the same name. An import of anything but `sources` is left to the browser."""
    job = {"sources": sources, "entries": entries}

    def run_esbuild(scratch: Path) -> Files:
        (scratch / "job.json").write_text(json.dumps({**job, "folder": str(npm.fetch(npm.ESBUILD, cache))}))
        npm.run("node", DRIVER, folder=scratch, advice="It needs Node.js 20 or newer.")
        return {name: text.encode() for name, text in json.loads((scratch / "minified.json").read_bytes()).items()}

    inputs = [npm.ESBUILD.version.encode(), DRIVER.read_bytes(), json.dumps(job).encode()]
    return cached(cache, "minified", inputs, run_esbuild)
