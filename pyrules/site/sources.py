"""The pages of one build as their authors wrote them, and the lines that MkDocs' warnings about links leave out."""

import logging
import re
from collections.abc import Callable, Iterable
from functools import cache

from pyrules.dialect import Source, Vault

_LINK_WARNING = re.compile(
    r"Doc file '(?P<page>.*?)' contains (?P<problem>an? [\w ]*link (?:to )?'(?P<link>.*?)'[ ,].*)"
)


class Sources(logging.Filter):
    def __init__(self, paths: Iterable[str], content: Callable[[str], bytes]) -> None:
        """`paths` are those of every file that will be published, and `content` reads one."""
        super().__init__()
        self.read = cache(lambda path: Source.decode(content(path), path))
        self.vault = Vault(paths, self.read)

    def locate_warnings_of(self, logger: logging.Logger) -> None:
        """In place of the build before, under `mkdocs serve`."""
        logger.filters = [*(other for other in logger.filters if not isinstance(other, Sources)), self]

    def filter(self, record: logging.LogRecord) -> bool:
        if warning := _LINK_WARNING.fullmatch(record.getMessage()):
            source = self.read(warning["page"])
            message = f"it has {warning['problem']} Correct the link, or take it out."
            record.msg, record.args = source.at(source.line_of_link(warning["link"]), message), ()
        return True
