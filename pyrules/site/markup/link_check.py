"""Checking the pages' own links that fill a widget. MkDocs checks paths and anchors, but never a query."""

import json
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from html.parser import HTMLParser
from urllib.parse import parse_qsl, unquote, urljoin, urlsplit

from pyrules.dialect import Source
from pyrules.errors import RulesError
from pyrules.site.markup.embedding import drawn, require_fields
from pyrules.widgets import widget_class
from pyrules.widgets.core.engine import open_widget
from pyrules.widgets.core.protocol import Request
from pyrules.widgets.core.widget import Campaign

_OTHER_SITE = re.compile(r"\s*(?://|[A-Za-z][A-Za-z0-9+.-]*:)")


def link_target(widgets: Sequence[Collection[str]], before: int, keys: Collection[str]) -> int:
    """Which widget a link fills, given each one's field names and how many come before the link's anchor.

    It is the first from the anchor on, unless a later one has more of the link's keys. matching.js does the same.
    """
    return max(range(before, len(widgets)), key=lambda place: sum(key in widgets[place] for key in keys), default=0)


class _Outline(HTMLParser):
    """A page's widgets that links can fill, how many of them come before each id, and its links with a query."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.widgets: list[Request] = []
        self.field_names: list[set[str]] = []
        self._inside = False
        self.before: dict[str, int] = {"": 0}
        self.links: list[str] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if "id" in given:
            self.before[given["id"]] = len(self.widgets)
        if "data-widget" in given:
            self._inside = "data-takes-links" in given
            if self._inside:
                self.widgets.append(
                    Request(given["kind"], given["id"], block=json.loads(given["data-widget"])["block"])
                )
                self.field_names.append(set())
        if self._inside and "name" in given:
            self.field_names[-1].add(given["name"])
        address = given.get("href", "")
        if tag == "a" and not _OTHER_SITE.match(address) and urlsplit(address).query:
            self.links.append(address)


class LinkCheck:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._pages: dict[str, tuple[Source, _Outline]] = {}

    def add(self, source: Source, url: str, html: str) -> None:
        self._pages[urljoin("/", url)] = source, _Outline(html)

    def check(self, all_urls: Iterable[str]) -> None:
        """Under `--dirty` only changed pages are read, so links to the site's other pages are trusted."""
        unread = {urljoin("/", url) for url in all_urls} - self._pages.keys()
        for url, (source, outline) in self._pages.items():
            for link in outline.links:
                try:
                    self._follow(urljoin(url, link), unread)
                except RulesError as error:
                    raise RulesError(source.at(source.line_of_link(link), f"in the link {link}, {error}")) from None

    def _follow(self, address: str, unread: set[str]) -> None:
        link = urlsplit(address)
        if link.path in unread:
            return
        if link.path not in self._pages:
            raise RulesError("there is no such page. Correct its path.")
        _, target = self._pages[link.path]
        if (anchor := unquote(link.fragment)) not in target.before:
            raise RulesError("there is no such heading. Correct the part after the #.")
        if not target.widgets:
            raise RulesError(
                "the page has no widget to fill. Link to one that has, or take out the part from the ? on."
            )
        query = tuple(parse_qsl(link.query, keep_blank_values=True))
        keys = [name for name, _ in query]
        request = target.widgets[link_target(target.field_names, target.before[anchor], keys)]
        widget = open_widget(widget_class(request.kind), self._campaign, replace(request, query=query))
        try:
            require_fields(widget, keys)
            drawn(widget)
        except RulesError as error:
            raise RulesError(f"which fills a {request.kind} widget, {error}") from None
