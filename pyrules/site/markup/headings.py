"""A heading's origin badge, its copy-link control, and the words that stand for a button in it."""

import html
import re
from collections.abc import MutableSequence
from xml.etree.ElementTree import Element, SubElement

from markdown.util import HTML_PLACEHOLDER_RE
from markupsafe import Markup

# By the class that a heading is given, as in `## Help { #help .sp }`.
ORIGINS = {
    "house": ("House", "One of this campaign's own rules"),
    "sp": ("S&P", "An option from the book Skills & Powers"),
    "ruling": ("Ruling", "Our answer where the sources are silent or disagree"),
}


def _headings(root: Element) -> list[Element]:
    return [element for element in root.iter() if re.fullmatch(r"h[1-6]", str(element.tag))]


def buttons_to_words(root: Element, stash: MutableSequence[str | Element]) -> dict[int, str]:
    """Lets ids, titles and the contents list read only a button's words. Returns the HTML to put back in the stash."""
    buttons = {}
    for heading in _headings(root):
        for place in map(int, HTML_PLACEHOLDER_RE.findall("".join(heading.itertext()))):
            if button := re.search(r"(?s)<button\b.*?</button>", str(stash[place])):
                buttons[place], stash[place] = str(stash[place]), html.escape(Markup(button[0]).striptags())
    return buttons


def decorate(root: Element, stash: MutableSequence[str | Element]) -> None:
    for heading in _headings(root):
        if heading.tag <= "h4" and heading.get("id"):
            words = "".join(heading.itertext())
            add_marks(heading, HTML_PLACEHOLDER_RE.sub(lambda held: Markup(stash[int(held[1])]).striptags(), words))


def add_marks(element: Element, title: str) -> None:
    marks = SubElement(element, "small", {"class": "pr-marks", "data-search-exclude": ""})
    marks.text = " "
    for name in element.get("class", "").split():
        if name in ORIGINS:
            text, meaning = ORIGINS[name]
            badge = SubElement(marks, "span", {"class": f"pr-origin pr-{name}", "title": meaning})
            badge.text, badge.tail = text, " "
    link = {"class": "pr-anchor", "href": f"#{element.get('id')}", "aria-label": f"Copy link to {title}"}
    SubElement(marks, "a", link)
