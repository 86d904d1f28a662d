"""Measures the built handbook in Chromium, beside its baselines, and prints a Markdown table."""

import argparse
import os
import platform
import re
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.benchmark import loading, memory, responding, scaling, slow_line, tables
from tests.benchmark.lab import Lab
from tests.environment import ROOT
from tests.hosting import Host

PARTS = {
    "start": loading.start,
    "size": loading.size,
    "slow-line": slow_line.measure,
    "taps": responding.taps,
    "odds": responding.odds,
    "memory": memory.measure,
    "tables": tables.measure,
    "scale": scaling.measure,
}
MANUAL = ROOT / "docs/developers/performance.md"
FIGURES = re.compile(r"(?s)(?<=<!-- figures -->\n).*(?=\n<!-- end of figures -->)")


def lines(lab, parts):
    yield f"Chromium {lab.version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores.\n"
    yield "| Measure | Result |\n|---|---|"
    for part in parts:
        started = time.monotonic()
        yield from (f"| {measure} | {result} |" for measure, result in PARTS[part](lab))
        print(f"({part} took {time.monotonic() - started:.0f} s)", file=sys.stderr)


parser = argparse.ArgumentParser(description=__doc__)
choice = parser.add_mutually_exclusive_group()
choice.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
choice.add_argument("--write", action="store_true", help=f"also put the table into {MANUAL.name}")
parser.add_argument("--runs", type=int, default=9, help="how many runs each median is taken over")
options = parser.parse_args()

table = []
with TemporaryDirectory() as scratch, Host() as host, sync_playwright() as playwright:
    for line in lines(Lab(playwright, host, Path(scratch), options.runs), options.only):
        print(line, flush=True)
        table.append(line)
if options.write:
    MANUAL.write_text(FIGURES.sub(lambda _: "\n".join(["", *table, ""]), MANUAL.read_text("utf-8")), "utf-8")
