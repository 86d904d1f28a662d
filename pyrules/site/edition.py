"""Summarising a built site. Only what a reader would notice counts, so that mere markup is never news."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from pyrules.formats import editions
from pyrules.formats.editions import Edition, Page, Section, Setting
from pyrules.site.markup.embedding import BUILD_KEY, VIEW_TAG, WIDGET_TAG

# Whatever the DM writes on this page is their message.
NEWS_PAGE = "whats-new/"
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# These sit within a word or a sentence. Any other element parts its text from its neighbours'.
_INLINE = ("a", "abbr", "b", "code", "em", "i", "mark", "small", "span", "strong", "sub", "sup")
# Drawn from the settings, which are compared by themselves.
_DRAWN = ("pr-figure", "pr-marks")


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:8]


class _Article(HTMLParser):
    """The words of each section and of its heading, by the heading's id."""

    def __init__(self, html: str, site: Path, url: str) -> None:
        super().__init__()
        self._site, self._url = site, url
        self.titles: dict[str, list[str]] = {}
        self.bodies: dict[str, list[str]] = {"": []}
        self._body = self._words = self.bodies[""]
        # The element whose content is being passed over, once for each of its kind that is open.
        self._skipped: list[str] = []
        self.feed(html[html.find("<article") : html.rfind("</article>")])
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if self._skipped:
            if tag in self._skipped:
                self._skipped.append(tag)
        elif tag in (WIDGET_TAG, VIEW_TAG):
            self._skipped.append(tag)
            if self._url != NEWS_PAGE:
                block = json.loads(given.get("data-widget") or "{}").get("block", {})
                fields = {name: text for name, text in block.items() if not name.startswith(BUILD_KEY)}
                self._body.append(digest([given.get("kind"), fields]))
        elif tag in ("script", "style") or set(given.get("class", "").split()).intersection(_DRAWN):
            self._skipped.append(tag)
        elif tag == "h1" and "" not in self.titles:
            self._words = self.titles[""] = []
        elif tag in _HEADINGS and given.get("id"):
            self._words = self.titles[given["id"]] = []
            self._body = self.bodies[given["id"]] = []
        elif tag == "a":
            self._body.append(given.get("href", ""))
        elif tag == "img":
            self._body += [given.get("alt", ""), self._picture(given.get("src", ""))]
        elif tag not in _INLINE:
            self._words.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in self._skipped:
            self._skipped.pop()
        elif tag in _HEADINGS and not self._skipped:
            self._words = self._body

    def handle_data(self, data: str) -> None:
        if not self._skipped:
            self._words.append(data)

    def _picture(self, source: str) -> str:
        """A redrawn map is news, though its name is the same."""
        try:
            address = urlsplit(urljoin(f"/{self._url}", source))
        except ValueError:  # An address in raw HTML has not been checked.
            return source
        file = self._site / unquote(address.path).lstrip("/")
        is_ours = not (address.scheme or address.netloc) and file.is_file()
        return hashlib.sha256(file.read_bytes()).hexdigest() if is_ours else source


def _line(words: Iterable[str]) -> str:
    return " ".join("".join(words).split())


def summarise(site: Path, urls: Iterable[str], settings: Mapping[str, Setting]) -> Edition:
    """`urls` are the pages', from the site's root, in the order that changes should be listed."""
    pages, message = {}, ""
    for url in urls:
        file = site / unquote(url) / ("" if url.endswith(".html") else "index.html")
        article = _Article(file.read_text("utf-8"), site, url)
        titles = {anchor: _line(article.titles.get(anchor, ())) for anchor in article.bodies}
        bodies = {anchor: _line(words) for anchor, words in article.bodies.items()}
        if url == NEWS_PAGE:
            message = digest(bodies) if bodies != {"": ""} else ""
        else:
            sections = {anchor: Section(title, digest([title, bodies[anchor]])) for anchor, title in titles.items()}
            pages[url] = Page(titles[""] or unquote(url), sections)
    values = {name: sorted(setting.sentences) for name, setting in settings.items()}
    return Edition(digest([pages, values]), message, pages, settings)


def write(site: Path, urls: Iterable[str], settings: Mapping[str, Setting]) -> None:
    (site / editions.FILE).write_text(editions.write(summarise(site, urls, settings)), "utf-8")
