"""A page's text, and the way back from what Markdown has made of it to the line that its author sees."""

import html
import posixpath
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path
from typing import Self
from xml.etree.ElementTree import Element

from pyrules.dialect import notes
from pyrules.errors import RulesError

_FENCED_CODE = re.compile(notes.FENCED_CODE, re.MULTILINE)


class LineError(RulesError):
    """A mistake in some text that was made from a page. `index` counts that text's lines, from 0."""

    def __init__(self, message: str, index: int) -> None:
        super().__init__(message)
        self.index = index


class Source:
    """One page. `text` has its front matter and none of its private notes. Lines are numbered as in the file."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        try:
            lines = notes.public_lines(re.sub(r"\r\n?", "\n", text))
        except notes.UnclosedNoteError as error:
            advice = "this %% has no partner. Put %% at both ends of each private note, here and above."
            raise RulesError(self.at(error.line, advice)) from None
        self.text = "\n".join(line for _, line in lines)
        self._numbers = [number for number, _ in lines] or [1]
        self._parsed: Sequence[str] = []
        self._tables: list[tuple[Element, list[str]]] = []

    @classmethod
    def read(cls, path: Path, name: str) -> Self:
        return cls.decode(path.read_bytes(), name)

    @classmethod
    def decode(cls, content: bytes, name: str) -> Self:
        try:
            return cls(name, content.decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            advice = "this is not UTF-8 text. In your editor, choose Save As and set the encoding to UTF-8."
            raise RulesError(cls(name, "").at(line, advice)) from None

    def at(self, line: int, message: object) -> str:
        return f"{self.name}: line {line}: {message}"

    def explain(self, error: LineError, lines: Sequence[str]) -> str:
        """The whole message for a mistake that was found in `lines`."""
        return self.at(self.trace(lines)[error.index], error)

    @cached_property
    def prose(self) -> list[str]:
        """The lines of `text`, with fenced code blanked so that an example is not taken for the real thing."""
        return _FENCED_CODE.sub(lambda code: "\n" * code[0].count("\n"), self.text).split("\n")

    def line_with(self, *spellings: str) -> int:
        """The first line that has the first of these that the page has at all, or else the top of the page."""
        found = (number for text in spellings for number, line in enumerate(self.prose) if text in line)
        return self._numbers[next(found, 0)]

    def line_of_link(self, address: str) -> int:
        """`address` is as it was written, or as it was built: with a folder in place of the page's file."""
        path, mark, query = address.partition("?")
        ending = mark + query or posixpath.basename(path)
        file = f"{posixpath.basename(path.rstrip('/'))}.md{ending}"
        return self.line_with(
            f"({address})", f"{file})", f"({ending})", address, f"{ending})", ending, html.escape(ending)
        )

    def trace(self, lines: Sequence[str]) -> list[int]:
        """The line of the file that each of `lines` came from, though some have been added, changed or removed."""
        written, made = _with_text(self.prose), _with_text(lines)
        written_at, made_at = [*written] or [0], [*made]
        origins = {}
        changes = SequenceMatcher(None, [*written.values()], [*made.values()]).get_opcodes()
        for _, start, end, made_start, made_end in changes:
            for step, index in enumerate(made_at[made_start:made_end]):
                origins[index] = self._numbers[written_at[max(0, min(start + step, end - 1))]]
        return [origins.get(index, self._numbers[0]) for index in range(len(lines))]

    def start_parsing(self, lines: Sequence[str]) -> None:
        self._parsed, self._tables = lines, []
        vars(self).pop("_table_lines", None)

    def add_table(self, table: Element, rows: list[str]) -> None:
        self._tables.append((table, rows))

    def line_of(self, table_or_row: Element) -> int:
        return self._table_lines.get(table_or_row, self._numbers[0])

    @cached_property
    def _table_lines(self) -> dict[Element, int]:
        parsed, numbers = [line.strip(" >") for line in self._parsed], self.trace(self._parsed)
        lines: dict[Element, int] = {}
        start = 0
        for table, rows in self._tables:
            wanted = [row.strip(" >") for row in rows[1:]]
            # Tables are parsed in order, but for those in footnotes: so search onwards, and then from the top.
            places = (place % len(parsed) for place in range(start, start + len(parsed)))
            start = next((at for at in places if parsed[at : at + len(wanted)] == wanted), start)
            heading = numbers[max(0, start - 1)]
            lines |= {
                table: heading,
                **dict(zip(table.iter("tr"), [heading, *numbers[start + 1 : start + len(wanted)]], strict=False)),
            }
            start += len(wanted)
        return lines


def _with_text(lines: Sequence[str]) -> dict[int, str]:
    """By index. Blank lines are left out, since any one of them matches any other."""
    return {index: text for index, line in enumerate(lines) if (text := line.strip(" \t>"))}
