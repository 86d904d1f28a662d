"""The sites that are compared, fresh browsers to open them in, and how a result is written."""

import shutil
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests import chromium
from tests.benchmark import sites
from tests.browser.reader import Reader

PATH = "/handbook/"


class Lab:
    def __init__(self, playwright, host, scratch, runs):
        self._chromium, self.host, self.scratch, self.runs = playwright.chromium, host, scratch, runs
        self.url = host.publish(scratch / "ours", PATH)
        for baseline in (sites.stock, sites.plain, sites.gzipped):
            baseline(shutil.copytree(scratch / "ours", scratch / baseline.__name__))

    @contextmanager
    def reader(self, site="ours"):
        """Someone on a phone-sized screen, in a new browser with an empty profile on disk."""
        self.host.sites[PATH] = self.scratch / site
        with TemporaryDirectory(dir=self.scratch, ignore_cleanup_errors=True) as profile:
            options = {"executable_path": chromium.find(), "args": chromium.QUIET}
            context = self._chromium.launch_persistent_context(
                profile, viewport={"width": 375, "height": 740}, **options
            )
            context.set_default_timeout(120_000)
            context.add_init_script(path=Path(__file__).with_name("probe.js"))
            context.pages[0].wait_for_timeout(700)  # The browser's own start-up is not the page's.
            self.host.transfers.clear()
            try:
                yield Reader(context.pages[0], self.url)
            finally:
                context.close()

    def version(self):
        with self.reader() as reader:
            return reader.page.context.browser.version

    def interleaved(self, trial, *cases):
        """For each case, the median of each figure that `trial` returns by name."""
        rounds = [[trial(case) for case in cases] for _ in range(self.runs)]
        by_case = zip(*rounds, strict=True)
        return [{name: median(run[name] for run in runs) for name in runs[0]} for runs in by_case]


def settled(reader):
    """Once the download for offline use has stopped competing for the processor."""
    reader.page.wait_for_selector("html:is([data-offline=ready], [data-offline=failed])", state="attached")
    return reader


def figure(value, unit, target=None, digits=0):
    shown = f"{value:,.{digits}f}"
    if target is None:
        return f"{shown} {unit}"
    verdict = "target" if round(value, digits) <= target else "**misses** the target of"
    return f"**{shown} {unit}**, {verdict} {target:.{digits}f}"


def ratio(ours, baseline, target=None, unit="ms"):
    return f"{figure(ours / baseline, '×', target, 2)} ({ours:,.0f} against {baseline:,.0f} {unit})"
