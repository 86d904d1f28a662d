"""A page's front matter, where other tools' keys can have the same names as Material's."""

from collections.abc import MutableMapping
from typing import Any

from pyrules.dialect import Source
from pyrules.errors import RulesError

# Guessing could publish a page that its author meant to keep back.
_SHAPES: dict[str, tuple[type | tuple[type, ...], str]] = {
    "hide": ((list, str), "“hide” cannot keep a page back. Take this line out, or move the page out of docs."),
    "search": (dict, "to keep a page out of search, write “search: { exclude: true }”. Otherwise take this line out."),
}


def make_safe(meta: MutableMapping[str, Any], source: Source) -> None:
    for key, (shape, advice) in _SHAPES.items():
        if meta.get(key) and not isinstance(meta[key], shape):
            raise RulesError(source.at(source.line_with(f"{key}:"), advice))
    # A note's template, such as "npc", is not one of the theme's.
    if not str(meta.get("template")).endswith(".html"):
        meta.pop("template", None)
    if meta.get("title") is not None:
        meta["title"] = str(meta["title"])
