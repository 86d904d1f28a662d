"""The project's own virtual environment. Standard library only: this runs before anything is installed."""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command, **options):
    """Run a step, and stop with its exit status if it fails."""
    print("$", *(Path(word).name if isinstance(word, Path) else word for word in command), flush=True)
    status = subprocess.run(command, **{"cwd": ROOT, **options}).returncode
    if status:
        sys.exit(status)


def once(name, inputs, install):
    """Call `install` unless it has already succeeded with the same inputs."""
    stamp, digest = VENV / f"{name}.stamp", hashlib.sha256(inputs.read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        install()
        stamp.write_text(digest)


def prepare(requirement, name):
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the check that tells people with an older Python
        sys.exit("The handbook needs Python 3.11 or newer.")
    if not (shutil.which("node") and shutil.which("npm")):
        sys.exit("The handbook needs Node.js and npm. Install Node.js 20 or newer, then run this again.")
    if not PYTHON.exists():
        # As `python -m venv` does. A copy of a Python from uv or mise does not start on a Mac.
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", requirement)
    once(name, ROOT / "pyproject.toml", lambda: run(*pip))
