"""The commands for a campaign's own copy. A command's docstring is its help text."""

import argparse
import re
import shutil
import sysconfig
from pathlib import Path

from pyrules.cli.commands import Answer, Call
from pyrules.copies.new import write_handbook
from pyrules.copies.release import Release
from pyrules.copies.source import REQUIREMENTS
from pyrules.copies.upgrade import Upgrade
from pyrules.errors import RulesError


def add_arguments(new: argparse.ArgumentParser, upgrade: argparse.ArgumentParser) -> None:
    new.add_argument("folder", help="a new or empty folder")
    new.add_argument("--name", help="the campaign's name, for the top of every page")
    upgrade.add_argument("folder", help="the folder that has mkdocs.yml in it")
    upgrade.add_argument("--keep", action="append", default=[], metavar="PATH", help="a file or folder to leave alone")
    upgrade.add_argument(
        "--made-from", type=Path, metavar="FOLDER", help="for a fork: the source as it was when forked"
    )


def new(call: Call) -> Answer:
    """Write a complete handbook for your own campaign."""
    folder, house_rules, release = Path(call.given["folder"]), call.given["rules"], Release.installed()
    write_handbook(folder, release, call.given["name"], Path(house_rules) if house_rules else None)
    # The manual's commands activate nothing, so a bare "mkdocs" would not be found.
    mkdocs = shutil.which("mkdocs", path=sysconfig.get_path("scripts")) or "mkdocs"
    lines = [
        f"Wrote a handbook. To read it, run {_quoted(mkdocs)} serve -f {_quoted(folder / 'mkdocs.yml')}",
        f"Publishing will install pyrules from {release.source.requirement}",
    ]
    return Answer({"folder": str(folder)}, lines)


def _quoted(path: Path | str) -> str:
    """In double quotes, since Windows' terminal does not read the single ones that shlex gives."""
    return f'"{path}"' if re.search(r"[\s()&';]", str(path)) else str(path)


def upgrade(call: Call) -> Answer:
    """Bring your handbook up to this release, keeping whatever you changed."""
    folder, release = Path(call.given["folder"]), Release.installed()
    try:
        plan = Upgrade(folder, release, call.given["made_from"], call.given["keep"])
        plan.carry_out()
    except OSError as error:
        place = error.filename2 or error.filename or folder
        raise RulesError(
            f"Stopped at {place}: {error.strerror}. Nothing is lost: mend that, and run this again."
        ) from None
    lists = {name: sorted(getattr(plan, name)) for name in ("updated", "added", "removed", "kept")}
    notes = dict.fromkeys(plan.behind, " (the standard one has changed)")
    notes[REQUIREMENTS] = f" (make sure that it gives pyrules {release.version})" * (REQUIREMENTS in plan.kept)
    lines = []
    for name, paths in lists.items():
        heading = "Kept as you have them:" if name == "kept" else f"{name.title()}:"
        lines += [heading, *(f"  {path}{notes.get(path, '')}" for path in paths)] if paths else []
    changed = plan.updated or plan.added or plan.removed
    return Answer(lists, [*lines, f"{folder} is {'now' if changed else 'already'} at release {release.version}."])
