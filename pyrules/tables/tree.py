"""Finding a page's tables in the tree that Python-Markdown has made of it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import unquote, urljoin, urlsplit
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.toc import render_inner_html
from markdown.util import STX

from pyrules.dialect import source_of
from pyrules.tables.cells import Run, grid_of, plain_text
from pyrules.tables.coverage import TableError
from pyrules.tables.recognition import recognise
from pyrules.tables.table import Table

NO_ROLL = "no-roll"
# For a table that comes before any heading.
_FIRST_ID = "table"
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_STYLES = {"b": "strong", "i": "em", "s": "del"} | {
    tag: tag for tag in ("strong", "em", "code", "del", "mark", "sub", "sup")
}


class Found(NamedTuple):
    """A table that names its dice. If it cannot be rolled, `problem` says why, with the page and the line."""

    id: str
    table: Table | None
    problem: str
    element: Element
    parent: Element
    # Whether a link to the whole page means this table.
    heads_page: bool
    # Whether its id is its heading's, and so is in the page already.
    shares_id: bool

    @property
    def aliases(self) -> tuple[str, ...]:
        """What else a link to it can have after the #: nothing, or the id that Obsidian's `^name` gave it."""
        block = self.element.get("id")
        return ("",) * self.heads_page + ((block,) if block else ())


class _Section(NamedTuple):
    level: int
    id: str
    title: str
    no_roll: bool


def find_tables(md: Markdown, root: Element, page: str) -> list[Found]:
    """`page` is the page's address, from which its links are followed."""
    found: list[Found] = []
    taken = {element.get("id") for element in root.iter()}
    counts: Counter[str] = Counter()
    for element, parent, label, sections in _tables(md, root):
        rows = list(element.iter("tr"))
        grid = grid_of([[read_runs(md, cell, page) for cell in row] for row in rows])
        try:
            tables, problem = recognise(grid, [label, *(section.title for section in sections)]), ""
        except TableError as error:
            source = source_of(md)
            tables, problem = [], source.at(source.line_of(rows[error.line]), f"this table cannot be rolled: {error}")
        for table in [None] if problem else tables:
            section = sections[0] if sections else _Section(1, _FIRST_ID, "", no_roll=False)
            table_id = _next_id(section.id, counts, taken)
            named = table and replace(
                table, title=_title(table, label, section.title, counts[section.id]), page=page, id=table_id
            )
            heads_page, shares_id = section.level == 1 and not found, bool(sections) and table_id == section.id
            found.append(Found(table_id, named, problem, element, parent, heads_page, shares_id))
    return found


def _tables(md: Markdown, root: Element) -> Iterator[tuple[Element, Element, str, list[_Section]]]:
    """Each table that may roll, with its parent, any bold line just above it, and its sections from the nearest."""
    sections: list[_Section] = []
    for parent, before, element in _walk(root):
        no_roll = NO_ROLL in element.get("class", "").split()
        if element.tag in _HEADINGS:
            level, title = int(element.tag[1]), plain_text(read_runs(md, element, "")).rstrip(":")
            outer = [section for section in sections if section.level < level]
            sections = [_Section(level, element.get("id", _FIRST_ID), title, no_roll), *outer]
        elif element.tag == "table" and not no_roll and not any(section.no_roll for section in sections):
            yield element, parent, _label(md, before), sections


def _walk(parent: Element) -> Iterator[tuple[Element, Element | None, Element]]:
    for before, element in zip([None, *parent], parent, strict=False):
        yield parent, before, element
        if element.tag != "table":
            yield from _walk(element)


def _label(md: Markdown, before: Element | None) -> str:
    runs = read_runs(md, before, "") if before is not None and before.tag == "p" else []
    all_bold = all("strong" in run.styles or not run.text.strip(" :") for run in runs)
    return plain_text(runs).rstrip(":") if all_bold else ""


def _next_id(section: str, counts: Counter[str], taken: set[str | None]) -> str:
    """A number is passed over if a heading such as "Level 2" has that id already."""
    counts[section] += 1
    while counts[section] > 1 and f"{section}-{counts[section]}" in taken:
        counts[section] += 1
    table_id = f"{section}-{counts[section]}" if counts[section] > 1 else section
    taken.add(table_id)
    return table_id


def _title(table: Table, label: str, section: str, count: int) -> str:
    # A bold line with a full stop is an instruction, such as "Roll once a day."
    if table.title or (label and not re.search(r"[^.]\.$", label)):
        return table.title or label
    column = table.headings[0]
    if not section:
        return column or "Table"
    return section if count == 1 else f"{section}: {column or count}"


def link_from(page: str, href: str) -> str:
    """A link within the site as "town/#trades". One to a whole page ends in "#". Others are left as they are."""
    try:
        if urlsplit(href).scheme or href.startswith("/"):
            return href
    except ValueError:
        return ""
    path, _, fragment = urljoin(page if "://" in page else f"/{page}", href).removeprefix("/").partition("#")
    return f"{path}#{unquote(fragment)}"


def read_runs(md: Markdown, element: Element, page: str) -> list[Run]:
    text = element.text or ""
    if not len(element) and STX not in text:
        return [Run(text)] if text else []
    # By way of HTML, since the tree has only placeholders for tags and entities that the author wrote.
    bare = Element("p")
    bare.text, bare[:] = element.text, element[:]
    reader = _RunReader(page)
    reader.feed(render_inner_html(bare, md))
    reader.close()
    return reader.runs


class _RunReader(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.runs: list[Run] = []
        self._page = page
        # Each open tag, and whether it is left out: footnote marks, and all of a dice button but its words.
        self._open: list[tuple[str, bool]] = []
        self._link, self._link_begun = "", False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag in ("br", "img"):
            self.handle_data("\n" if tag == "br" else given.get("alt", ""))
            return
        unseen = given.keys() & {"hidden", "aria-hidden", "data-search-exclude"} or tag in ("script", "style", "svg")
        self._open.append((tag, bool(unseen) or given.get("id", "").startswith("fnref")))
        if tag == "a" and given.get("href"):
            self._link, self._link_begun = link_from(self._page, given["href"]), False

    def handle_endtag(self, tag: str) -> None:
        while any(name == tag for name, _ in self._open) and self._open.pop()[0] != tag:
            pass
        if tag == "a":
            self._link, self._link_begun = "", False

    def handle_data(self, data: str) -> None:
        if not data or any(unseen for _, unseen in self._open):
            return
        styles = tuple(dict.fromkeys(_STYLES[tag] for tag, _ in self._open if tag in _STYLES))
        last = self.runs[-1] if self.runs else None
        # A link is one run, whatever styles are inside it, so that it is rolled once.
        if last and (self._link_begun or (not self._link and last[1:] == (styles, ""))):
            self.runs[-1] = last._replace(text=last.text + data)
        else:
            self.runs.append(Run(data, styles, self._link))
        self._link_begun = bool(self._link)
