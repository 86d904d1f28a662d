"""Bringing a copy up to a release. The whole plan is made first, so a refusal leaves the copy untouched."""

import os
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from pyrules.copies import config_text, source
from pyrules.copies.config_text import MENU
from pyrules.copies.record import FIRST_RELEASE, RECORD, Record
from pyrules.copies.release import Release
from pyrules.copies.standard import CONFIG, DOCS, WORKFLOWS, fingerprint, installed_handbook
from pyrules.errors import RulesError

SCRATCH = ".pyrules.tmp"


class Upgrade:
    """`made_from` is the source that a copy with no record began as. Paths in or below `keep` are left alone."""

    def __init__(self, folder: Path, release: Release, made_from: Path | None = None, keep: Sequence[str] = ()) -> None:
        self.updated: list[str] = []
        self.added: list[str] = []
        self.removed: list[str] = []
        self.kept: list[str] = []
        # Those of `kept` of which the release has a version that the copy was never given.
        self.behind: list[str] = []
        self._folder, self._release, self._keep = folder, release, [path.replace("\\", "/") for path in keep]
        self._writes: dict[str, bytes] = {}
        self._old, self._new = _record_of(folder, release, made_from), release.record()
        self._retired = set(filter(_is_standard_path, self._old.files.keys() - release.files.keys()))
        if not (folder / ".github").is_dir():
            self._keep.append(".github")  # It is published some other way.
        for path in sorted(release.files):
            self._plan_file(path)
        self._plan_retirements()
        self._plan_config()
        self._plan_source()

    def carry_out(self) -> None:
        """Each file changes whole or not at all, and the record goes last, so a second run finishes a broken one."""
        for path, content in self._writes.items():
            self._write(path, content)
        for path in self.removed:
            (self._folder / path).unlink()
        for parent in {(self._folder / path).parent for path in self._retired - self._new.files.keys()}:
            if parent.is_dir() and not any(parent.iterdir()):
                parent.rmdir()
        if self._read(RECORD) != self._new.written():
            self._write(RECORD, self._new.written())

    def _read(self, path: str) -> bytes | None:
        file = self._folder / path
        return file.read_bytes() if file.is_file() else None

    def _text(self, path: str) -> str:
        try:
            return (self._folder / path).read_text("utf-8-sig").rstrip("\n") + "\n"
        except UnicodeError:
            raise RulesError(f"{path} is not saved as UTF-8. Save it so, and try again.") from None

    def _write(self, path: str, content: bytes) -> None:
        (self._folder / path).parent.mkdir(parents=True, exist_ok=True)
        with (self._folder / SCRATCH).open("wb") as scratch:
            scratch.write(content)
            scratch.flush()
            os.fsync(scratch.fileno())
        (self._folder / SCRATCH).replace(self._folder / path)

    def _held(self, path: str) -> bool:
        return any(PurePosixPath(path).is_relative_to(kept) for kept in self._keep)

    def _plan_write(self, path: str, content: bytes) -> None:
        (self.updated if (self._folder / path).exists() else self.added).append(path)
        self._writes[path] = content

    def _plan_edit(self, path: str, text: str) -> None:
        """For a file that the DM has a hand in, so it keeps its line endings."""
        self._plan_write(path, (text.replace("\n", "\r\n") if b"\r\n" in (self._read(path) or b"") else text).encode())

    def _plan_file(self, path: str) -> None:
        known, [latest], content = self._old.files.get(path, []), self._new.files[path], self._read(path)
        if content is not None and fingerprint(content) == latest:
            return
        is_new = not known and not self._in_the_way(path)
        if not self._held(path) and (is_new or (content is not None and fingerprint(content) in known)):
            self._plan_write(path, self._release.files[path])
            return
        self.kept.append(path)
        if latest not in known:
            self.behind.append(path)
        if known:
            self._new.files[path] = sorted({*known, latest})
        else:
            del self._new.files[path]  # It is still to be added, once its place is free.

    def _in_the_way(self, path: str) -> bool:
        """Whether the DM has something at this path, or a page that has the same address."""
        file = self._folder / path
        namesakes = [file.with_suffix("") / index for index in ("index.md", "README.md")]
        return any(each.exists() for each in (file, *namesakes)) or any(each.is_file() for each in file.parents)

    def _plan_retirements(self) -> None:
        for path in sorted(self._retired):
            if (content := self._read(path)) is None:
                continue
            if fingerprint(content) in self._old.files[path] and not self._held(path):
                self.removed.append(path)
            else:
                self.kept.append(path)
                self._new.files[path] = self._old.files[path]

    def _plan_config(self) -> None:
        """Settings are replaced or kept one by one, as files are. An edited menu gains and loses just our pages."""
        before, standard = self._text(CONFIG), config_text.settings(self._release.config)
        settings, edited = config_text.settings(before), set()
        if self._held(CONFIG):
            self.kept.append(CONFIG)
            self._new.settings.update(self._old.settings)
            return
        for key in {**settings, **standard}:
            known, latest = self._old.settings.get(key, []), self._new.settings.get(key, [])
            theirs = fingerprint(settings[key].encode()) if key in settings else None
            if theirs in latest:
                continue
            # The standard menu has no place for a retired page that the DM has kept.
            replaceable = theirs in known and not (key == MENU and self._retired & {*self.kept})
            if replaceable or not (theirs or known):
                settings[key] = standard.get(key, "")
            else:
                edited.add(key)
                if known:
                    self._new.settings[key] = sorted({*known, *latest})
        if MENU in edited & settings.keys():
            settings[MENU] = self._menu(settings[MENU], gone=self._retired - {*self.kept})
        if edited:
            self.kept.append(CONFIG)
        if (after := "".join(settings.values())) != before:
            config_text.settings(after)  # An unusual layout is refused rather than broken.
            self._plan_edit(CONFIG, after)

    def _menu(self, menu: str, gone: set[str]) -> str:
        for page in config_text.menu_pages(self._release.config):
            if DOCS + page not in self._old.files and DOCS + page not in self.kept:
                menu = config_text.with_page(menu, page, self._release.config)
        return config_text.without_pages(menu, lambda page: DOCS + page in gone)

    def _plan_source(self) -> None:
        requirement, wheels = self._release.source
        if self._held(source.REQUIREMENTS):
            return
        before = source.HEADING if self._read(source.REQUIREMENTS) is None else self._text(source.REQUIREMENTS)
        after = source.with_requirement(before, requirement)
        if after is None:
            self.kept.append(source.REQUIREMENTS)
            return
        for path, wheel in wheels.items():
            if self._read(path) != wheel:
                self._plan_write(path, wheel)
        if after != before:
            self._plan_edit(source.REQUIREMENTS, after)
        present = (wheel.relative_to(self._folder).as_posix() for wheel in sorted(self._folder.glob(source.WHEELS)))
        self.removed += [path for path in present if path not in wheels and not self._held(path)]


def _is_standard_path(path: str) -> bool:
    """A record is only a file, so it is not trusted to name others."""
    return path.startswith((DOCS, WORKFLOWS)) and ".." not in path


def _record_of(folder: Path, release: Release, made_from: Path | None) -> Record:
    for handbook in filter(None, (folder, made_from)):
        config = handbook / CONFIG
        if not ((handbook / DOCS).is_dir() and config.is_file() and b"pyrules" in config.read_bytes()):
            raise RulesError(f"{handbook} is not a handbook. Give the folder that has {CONFIG} and docs in it.")
    if folder.resolve() in (installed_handbook(), source.installed_from()):
        raise RulesError(f"This pyrules was installed from {folder} itself. Install the later release first.")
    if not (folder / RECORD).exists():
        return Record.of_source(made_from) if made_from else Record.read(FIRST_RELEASE)
    record = Record.read(folder / RECORD)
    if _numbers(record.release) > _numbers(release.version):
        raise RulesError(
            f"{folder} is at release {record.release}, and this pyrules is only {release.version}. Install a newer one."
        )
    return record


def _numbers(version: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", version)[:3]]
