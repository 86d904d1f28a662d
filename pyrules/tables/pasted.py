"""A table that someone has pasted or saved: Markdown, a spreadsheet's cells, or a list. Its text stays text."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from io import StringIO
from typing import NamedTuple

from pyrules.dice.expressions import MOST_SIDES, Pool, Term
from pyrules.errors import RulesError
from pyrules.tables.cells import grid_of_text
from pyrules.tables.coverage import TableError
from pyrules.tables.layout import Layout, gather, lay_out
from pyrules.tables.mentions import NamedDice, dice_in_heading
from pyrules.tables.ranges import ENDLESS, read_range
from pyrules.tables.recognition import fit
from pyrules.tables.table import Table

LONGEST_PASTE = 200_000
NO_TABLE = "There is no table in that. Start each row with its number or range, as in “1-3 Rats”."

_RULE = re.compile(r"[\s|:+]*[-=][\s|:+=-]*")
_PIPE = re.compile(r"(?<!\\)\|")
_BULLET = re.compile(r"^[-*+•–]\s+")
_DICE_THEN_CELLS = re.compile(r'"?[0-9]*[dD][0-9%]+"?[,;]')
_RANGE_THEN_CELLS = re.compile(r'"?[0-9][0-9+–-]*"?[,;] ?[^\d\s]')
_NUMBER_THEN_DASH = re.compile(r"^([0-9]+) +[-–—] +")
_LONGEST_RANGE = 6  # In words.


class Pasted(NamedTuple):
    """`guessed` says that the text named no dice, so they were worked out from its ranges."""

    table: Table
    guessed: bool


def read_pasted(text: str) -> Pasted:
    if len(text) > LONGEST_PASTE:
        raise RulesError(f"A pasted table can be {LONGEST_PASTE:,} characters long at most; that is {len(text):,}.")
    text = re.sub(r"^ *(```|~~~).*$", "", text.removeprefix("\ufeff"), flags=re.MULTILINE)
    lines = [line for line in text.splitlines() if line.strip()]
    if sum("|" in line for line in lines) > len(lines) / 2 or any(map(_is_rule, lines)):
        return _read([_markdown_cells(line) for line in lines if not _RULE.fullmatch(line)], guess=True)
    in_cells = sum("\t" in line.strip() or bool(_RANGE_THEN_CELLS.match(line)) for line in lines) > len(lines) / 2
    if in_cells or any(map(_DICE_THEN_CELLS.match, lines[:3])):
        return _read(_spreadsheet_cells(text), guess=True)
    return _read_list(_ranges_beside_results(lines))


def read_spreadsheet(text: str) -> Table:
    """The text of a .csv or .tsv file, which has to name its dice."""
    return _read(_spreadsheet_cells(text), guess=False).table


def _is_rule(line: str) -> bool:
    return ("|" in line or "+-" in line) and bool(_RULE.fullmatch(line))


def _markdown_cells(line: str) -> list[str]:
    cells = _PIPE.split(line.strip().lstrip("> ").removeprefix("|"))
    return [cell.replace("\\|", "|") for cell in cells]


def _spreadsheet_cells(text: str) -> list[list[str]]:
    """Spreadsheets part cells with tabs, semicolons or commas. The right one leaves the most lines a range."""
    try:
        readings = [list(csv.reader(StringIO(text, newline=""), delimiter=mark)) for mark in "\t;,"]
    except csv.Error:
        raise RulesError("Cannot read those cells. Is a quotation mark left open?") from None

    def rows_with_ranges(lines: list[list[str]]) -> int:
        return sum(bool(read_range(next(filter(str.strip, line[:-1]), ""))) for line in lines)

    lines = max(readings, key=rows_with_ranges)
    return [line for line in lines if line and not line[0].startswith("sep=")]


def _ranges_beside_results(lines: Sequence[str]) -> list[str]:
    """Copied from a PDF, each cell comes on a line of its own."""
    joined: list[str] = []
    for line in lines:
        if joined and read_range(joined[-1]) and not read_range(line):
            joined[-1] = f"{joined[-1].strip()}: {line}"
        else:
            joined.append(line)
    # One number alone on its line is only the end of a sentence that has wrapped.
    return joined if len(lines) - len(joined) > 1 else list(lines)


def _read_list(lines: Sequence[str]) -> Pasted:
    try:
        return _read(_list_cells(lines), guess=True)
    except RulesError:
        # "1 - 3 wolves" is read as a range first. If that leaves no table, its dash only parts number from result.
        with suppress(RulesError):
            return _read(_list_cells([_NUMBER_THEN_DASH.sub(r"\1: ", line.strip()) for line in lines]), guess=True)
        raise


def _list_cells(lines: Sequence[str]) -> list[list[str]]:
    items = [_BULLET.sub("", line.strip()) for line in lines]
    rows = [_numbered(item) for item in items]
    numbers = [row[0] for row in rows if row[0]]
    if len(numbers) < 2 or (len(numbers) <= len(rows) / 2 and not _opens_a_list(numbers[0])):
        return _unnumbered(lines, items)
    if {number.rstrip(".)") for number in numbers} == {"1"}:
        # Markdown numbers a list by itself when every item is "1.".
        count = iter(range(1, len(rows) + 1))
        rows = [[str(next(count)) if number else "", words] for number, words in rows]
    first = next(place for place, row in enumerate(rows) if row[0])
    return [[item] for item in items[:first]] + rows[first:]


def _opens_a_list(number: str) -> bool:
    return read_range(number)[0].low <= 1 and number[-1] in ".):"


def _numbered(item: str) -> list[str]:
    """The longest range that the line starts with, and the rest. With no range, it carries on the line above."""
    # After a stop, a number is part of the result: "1. 2 wolves".
    if (stop := re.match(r"(.{1,30}?[.):])(?:\s+|(?=[^\W\d]))(.+)", item)) and read_range(stop[1]):
        return [stop[1], stop[2]]
    words = item.split()
    for count in range(min(_LONGEST_RANGE, len(words) - 1), 0, -1):
        start = " ".join(words[:count])
        # The dash in "6 - Rats" only parts the two.
        if read_range(start) and start[-1] not in "-–—":
            return [start, re.sub(r"^[-–—:=]\s+", "", " ".join(words[count:]))]
    return ["", item]


def _unnumbered(lines: Sequence[str], items: Sequence[str]) -> list[list[str]]:
    bulleted = len(lines) > 1 and _BULLET.match(lines[1].strip()) and not _BULLET.match(lines[0].strip())
    titled = bool(items and (bulleted or items[0].startswith("#") or items[0].endswith(":")))
    return [[item] for item in items[:titled]] + [[str(place), item] for place, item in enumerate(items[titled:], 1)]


def _read(lines: Sequence[Sequence[str]], *, guess: bool) -> Pasted:
    filled = [[cell for cell in line if cell.strip()] for line in lines]
    # Above the table, a line with a single cell is a title.
    first = next((place for place, cells in enumerate(filled) if len(cells) > 1), len(lines))
    titles = [_title(cells[0]) for cells in filled[:first] if cells]
    body = [line for line, cells in zip(lines[first:], filled[first:], strict=True) if len(line) > 1 or not cells]
    if not (layout := lay_out(grid_of_text(body))):
        raise RulesError(NO_TABLE)
    headings = [layout.headings[0], layout.caption, *reversed(titles)]
    named = next(filter(None, map(dice_in_heading, headings)), [])
    if not (named or guess):
        raise RulesError("The table names no dice. Put them in its first heading cell, as in d6.")
    try:
        table = fit(layout, named or [NamedDice(_likely_dice(layout))], borrowed_dice=False)
    except TableError as error:
        raise RulesError(f"This table cannot be rolled: {error}") from None
    return Pasted(replace(table, title=table.title or next(iter(titles), "")), guessed=not named)


def _title(line: str) -> str:
    return re.sub(r"\{.*\}\s*$", "", line).strip("#*_: \t")


def _likely_dice(layout: Layout) -> Term:
    spans = [span for line in gather(layout) for span in read_range(line[0].text)]
    ends = [end for span in spans for end in span if abs(end) != ENDLESS]
    low, high = min(ends, default=1), max(ends, default=1)
    if (low, high) in ((11, 66), (111, 666)):
        return Pool(1, high, 1)
    if low == 0 and high in (9, 99):
        return Pool(1, high + 1, 1)
    if 1 < low <= 4 and high % low == 0 and high // low in (4, 6, 8, 10, 12, 20):
        return Pool(low, high // low, low)
    if not 1 < high <= MOST_SIDES or high in (66, 666):
        raise RulesError("Cannot tell which dice that table is for. Name them in a line above it, as in “Names (d20)”.")
    return Pool(1, high, 1)
