"""The standard files of a release, and telling whether a copy's file still is one."""

import hashlib
from codecs import BOM_UTF8
from pathlib import Path

CONFIG = "mkdocs.yml"
DOCS = "docs/"
WORKFLOWS = ".github/workflows/"
# Both are below DOCS.
CAMPAIGN_PAGES = "campaign/"
DEVELOPER_PAGES = "developers/"


def installed_handbook() -> Path:
    """A wheel carries the handbook; an editable install has it at the top of the checkout."""
    packaged = Path(__file__).with_name("handbook")
    return packaged if packaged.is_dir() else Path(__file__).resolve().parents[2]


def standard_files(handbook: Path) -> dict[str, bytes]:
    """A release's pages and workflows, by path. Its mkdocs.yml is apart, since that is upgraded setting by setting."""
    found = (file for folder in (DOCS, WORKFLOWS) for file in sorted((handbook / folder).rglob("[!.]*")))
    files = {file.relative_to(handbook).as_posix(): file for file in found if file.is_file()}
    return {path: file.read_bytes() for path, file in files.items() if not path.startswith(DOCS + CAMPAIGN_PAGES)}


def fingerprint(content: bytes) -> str:
    """Blind to what an editor or git changes unasked: line endings, a byte-order mark and blank lines at the ends."""
    return hashlib.sha256(content.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").strip()).hexdigest()[:16]
