"""Lists and tables as GitHub reads them, laid out again as Python-Markdown needs them.

It wants a blank line before each, and four spaces for each level of a list. The extensions that allow two spaces
allow only two, which breaks every list that has four.
"""

import re
from collections.abc import Callable
from itertools import takewhile

from markdown.util import BLOCK_LEVEL_ELEMENTS

_STEP = 4
# Deeper than any real page, and well short of Python's recursion limit.
_DEEPEST = 30

# A line of Obsidian's tags. Python-Markdown takes "#Title" for a heading even with no space, and that still holds.
TAGS = re.compile(r"(?:#[a-z][\w/-]*|#\w[\w/-]*(?:,? +#\w[\w/-]*)+) *$")
_RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,} *$")
_ITEM = re.compile(r" {0,3}(?:(?P<bullet>[-*+])|(?P<number>\d{1,9})[.)]) +(?P<text>\S.*)")
_EMPTY_ITEM = re.compile(r" {0,3}(?:[-*+]|\d{1,9}[.)]) *$")
_QUOTE = re.compile(r" {0,3}> ?")
_HEADING = re.compile(r"#")
_ADMONITION = re.compile(r'!!! ?\w|\?\?\?\+? ?[\w"]|===[!+]* +"')
_DEFINITION = re.compile(r" {0,3}(?:: |\[\^[^\]]+\]:)")
_BLOCK_EDGE = re.compile(rf" {{0,3}}(?:///|</?(?:{'|'.join(BLOCK_LEVEL_ELEMENTS)})\b)")
_VERBATIM = re.compile(r" {0,3}<(pre|script|style|textarea)\b")
_TABLE_RULE = re.compile(r"(?=.*\|) {0,3}\|? *:?-+:? *(?:\| *:?-+:? *)*\|? *$")
_PIPE_IN_WIKILINK = re.compile(r"(?<!`)(\[\[[^\[\]|`]*[^\[\]|`\\])\|(?=[^\[\]|]*\]\])")
_INTERRUPTIONS = (_RULE, _ITEM, _EMPTY_ITEM, _QUOTE, _HEADING, _ADMONITION, _DEFINITION, _BLOCK_EDGE)


def tidy(lines: list[str]) -> list[str]:
    return _Container(lines, 0).tidied()


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _indented(lines: list[str]) -> list[str]:
    return [line and " " * _STEP + line for line in lines]


def _interrupts(line: str) -> bool:
    return any(start.match(line) for start in _INTERRUPTIONS)


class _Container:
    """The lines of the page, or of one list item, quotation or admonition, without its own indent or marker."""

    def __init__(self, lines: list[str], depth: int, *, is_item: bool = False) -> None:
        self._lines, self._depth, self._is_item = lines, depth, is_item
        self._next = 0
        self._done: list[str] = []

    def tidied(self) -> list[str]:
        if self._depth > _DEEPEST:
            return self._lines
        while self._next < len(self._lines):
            line = self._line()
            if self._at_table():
                self._table()
            elif self._at_item() and self._starts_a_list():
                self._list()
            elif _QUOTE.match(line):
                self._quotation()
            elif _ADMONITION.match(line) or _DEFINITION.match(line):
                self._indented_block()
            elif verbatim := _VERBATIM.match(line):
                self._copy_through(f"</{verbatim[1]}")
            else:
                self._done.append(f"\\{line}" if TAGS.match(line) else line)
                self._next += 1
        return self._done

    def _line(self, ahead: int = 0) -> str:
        return "".join(self._lines[self._next + ahead : self._next + ahead + 1])

    def _take(self, belongs: Callable[[str], object]) -> list[str]:
        """The run of lines that belong, without any blank ones at its end."""
        start = self._next
        while self._next < len(self._lines) and belongs(self._line()):
            self._next += 1
        while self._next > start and not self._lines[self._next - 1]:
            self._next -= 1
        return self._lines[start : self._next]

    def _copy_through(self, ending: str) -> None:
        self._done += self._take(lambda line: ending not in line)
        self._done.append(self._line())
        self._next += 1

    def _inside(self, lines: list[str], *, is_item: bool = False) -> list[str]:
        return _Container(lines, self._depth + 1, is_item=is_item).tidied()

    def _separate(self) -> None:
        if self._done and self._done[-1]:
            self._done.append("")

    def _at_table(self) -> bool:
        heading = self._line()
        return (
            "|" in heading
            and bool(_TABLE_RULE.match(self._line(1)))
            and _indent(heading) < _STEP
            and not _interrupts(heading)
        )

    def _table(self) -> None:
        self._separate()
        rows = self._take(
            lambda line: (
                (line and (not _interrupts(line) or ("|" in line and line[0] not in "/>#"))) or _TABLE_RULE.match(line)
            )
        )
        self._done += [_PIPE_IN_WIKILINK.sub(r"\1\\|", row) for row in rows]
        if self._line():
            self._separate()

    def _quotation(self) -> None:
        if self._is_item:
            self._separate()
        quoted = "\n".join(_QUOTE.sub("", line, count=1) for line in self._take(_QUOTE.match))
        lines = [line if line.strip() else "" for line in quoted.rstrip().split("\n")]
        self._done += [f"> {line}" if line else ">" for line in self._inside(lines)]
        if _ITEM.match(self._line()):
            self._separate()

    def _indented_block(self) -> None:
        opening = self._line()
        if self._is_item and _ADMONITION.match(opening):
            self._separate()
        self._next += 1
        body = [line[_STEP:] for line in self._take(lambda line: not line or _indent(line) >= _STEP)]
        # A definition's first line has text, which a list may follow. An admonition's has only a title.
        first = [] if _ADMONITION.match(opening) else ["text"]
        self._done += [opening, *_indented(self._inside([*first, *body])[len(first) :])]

    def _at_item(self) -> re.Match[str] | None:
        return None if _RULE.match(self._line()) else _ITEM.match(self._line())

    def _starts_a_list(self) -> bool:
        """A sentence may wrap just before a number and its full stop, and that is no list."""
        item, above = self._at_item(), self._done[-1].rstrip() if self._done else ""
        if not item or item["bullet"] or int(item["number"]) == 1 or not re.search(r"[\w,]$", above):
            return True
        return self._is_item or _interrupts(above) or bool(_ITEM.match(self._line(1).lstrip()))

    def _list(self) -> None:
        # Straight under an item's own text, a blank line would only spread the outer list out.
        if not self._is_item or "" in self._done:
            self._separate()
        bulleted, spread = None, False
        while item := self._at_item():
            if spread or bulleted not in (None, bool(item["bullet"])):
                self._separate()
            bulleted = bool(item["bullet"])
            self._next += 1
            first, *rest = self._inside([item["text"], *self._item_body(_indent(item[0]))], is_item=True)
            self._done += [f"{item['bullet'] or item['number'] + '.'} {first}", *_indented(rest)]
            spread = "" in rest
            # Python-Markdown has no empty item. It would print the marker, or take a dash for a heading's underline.
            self._take(_EMPTY_ITEM.match)
        if self._line() and not _DEFINITION.match(self._line()):
            self._separate()

    def _item_body(self, marker_indent: int) -> list[str]:
        nested = min(marker_indent + 2, _STEP)

        def belongs(line: str) -> bool:
            runs_on = self._lines[self._next - 1] and not _interrupts(line) and not self._at_table()
            return bool(not line or _indent(line) >= nested or runs_on)

        body = self._take(belongs)
        # The item's opening sentence may wrap at any indent. What follows it shows the indent that the author uses.
        wrapped = len(list(takewhile(lambda line: line and not _interrupts(line.lstrip()), body)))
        indents = [_indent(line) for line in body[wrapped:] if _indent(line) >= nested]
        margin = min([marker_indent + _STEP, *indents])
        return [line[min(margin, _indent(line)) :] for line in body]
