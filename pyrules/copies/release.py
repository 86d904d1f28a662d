"""Everything that a release gives a copy."""

from typing import NamedTuple, Self

from pyrules.copies import config_text
from pyrules.copies.record import Record
from pyrules.copies.source import Source, installed_release, installed_source
from pyrules.copies.standard import CONFIG, DEVELOPER_PAGES, DOCS, installed_handbook, standard_files


class Release(NamedTuple):
    version: str
    files: dict[str, bytes]
    config: str
    source: Source

    @classmethod
    def installed(cls) -> Self:
        handbook = installed_handbook()
        files = {path: content for path, content in standard_files(handbook).items() if not _for_developers(path)}
        config = config_text.without_pages(
            (handbook / CONFIG).read_text("utf-8"), lambda page: _for_developers(DOCS + page)
        )
        return cls(installed_release(), files, config, installed_source())

    def record(self) -> Record:
        return Record.of(self.version, self.files, self.config)


def _for_developers(path: str) -> bool:
    return path.startswith(DOCS + DEVELOPER_PAGES)
