"""Obsidian's `^name`, which follows a table or a paragraph so that a link can lead to it, and is not shown."""

import re
from xml.etree.ElementTree import Element

from markdown.treeprocessors import Treeprocessor

# At the end of a sentence it has to be longer than a power would be, as in "2 ^10".
MARK = re.compile(r"(?:^|\s+(?=.{4}))\^([A-Za-z0-9-]+)\s*\Z")


def id_for(name: str) -> str:
    return f"block-{name.lower()}"


class BlockIds(Treeprocessor):
    """It runs before the inline patterns, while a paragraph's text is still in one piece."""

    def run(self, root: Element) -> None:
        for parent in list(root.iter()):
            kept: list[Element] = []
            for element in parent:
                if element.tag == "table":
                    _name_table(element)
                elif element.tag in ("p", "li", "dd") and (mark := MARK.search(element.text or "")):
                    element.text = mark.string[: mark.start()]
                    if element.tag == "p" and not element.text and kept and kept[-1].tag == "table":
                        kept[-1].set("id", id_for(mark[1]))
                        continue
                    element.set("id", id_for(mark[1]))
                kept.append(element)
            parent[:] = kept


def _name_table(table: Element) -> None:
    """Straight under a table, the mark has been read as one more row."""
    body = table.find("tbody")
    if body is not None and len(body) and (mark := MARK.fullmatch("".join(body[-1].itertext()))):
        table.set("id", id_for(mark[1]))
        del body[-1]
