"""The way in that commands.new still uses."""

from pathlib import Path

from pyrules.copies import new
from pyrules.copies.release import Release


def write_handbook(folder: Path, house_rules: Path | None) -> str:
    new.write_handbook(folder, Release.installed(), house_rules=house_rules)
    return ""
