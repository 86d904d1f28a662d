"""Editing mkdocs.yml as text, so that the DM's comments and layout stay. PyYAML says where each part is."""

import json
from collections.abc import Callable, Iterator
from typing import NamedTuple

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from pyrules.copies.standard import CONFIG
from pyrules.errors import RulesError

MENU = "nav"


class _Entry(NamedTuple):
    """A page or a section of the menu."""

    node: Node
    within: SequenceNode
    pages: tuple[str, ...]


def _top_level(text: str) -> list[tuple[Node, Node]]:
    try:
        root = yaml.compose(text)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f" near line {mark.line + 1}" if mark else ""
        raise RulesError(f"{CONFIG} has a mistake{place}. Mend it, and try again.") from None
    if not isinstance(root, MappingNode) or root.flow_style:
        raise RulesError(f"{CONFIG} must have each setting on a line of its own, as in “site_name: My campaign”.")
    return list(root.value)


def _line_start(text: str, place: int) -> int:
    return text.rfind("\n", 0, place) + 1


def settings(text: str) -> dict[str, str]:
    """The text of each top-level setting, with the comments above it. Joined, they are the whole file."""
    keys = [key for key, _ in _top_level(text)]
    starts = [0]
    for key in keys[1:]:
        start = _line_start(text, key.start_mark.index)
        while text[above := _line_start(text, start - 1)] in "#\n":
            start = above
        starts.append(start)
    parts: dict[str, str] = {}
    for key, start, end in zip(keys, starts, [*starts[1:], len(text)], strict=True):
        if key.value in parts:
            raise RulesError(f"{CONFIG} sets {key.value} twice. Keep one, and try again.")
        parts[key.value] = text[start:end]
    return parts


def with_name(text: str, name: str) -> str:
    old = next(value for key, value in _top_level(text) if key.value == "site_name")
    return text[: old.start_mark.index] + json.dumps(name, ensure_ascii=False) + text[old.end_mark.index :]


def _children(node: Node) -> list[Node]:
    if isinstance(node, MappingNode):
        return [value for _, value in node.value]
    return list(node.value) if isinstance(node, SequenceNode) else []


def _pages(node: Node) -> tuple[str, ...]:
    if isinstance(node, ScalarNode):
        return (node.value.removeprefix("./"),)
    return tuple(page for child in _children(node) for page in _pages(child))


def _walk(node: Node) -> Iterator[_Entry]:
    for child in _children(node):
        if isinstance(node, SequenceNode):
            yield _Entry(child, node, _pages(child))
        yield from _walk(child)


def _entries(text: str) -> list[_Entry]:
    """In reading order, with a section before its pages."""
    return [entry for key, value in _top_level(text) if key.value == MENU for entry in _walk(value)]


def _end(node: Node) -> int:
    """PyYAML ends a block at whatever comes next, which would take in the comments between."""
    children = _children(node)
    return int(_end(children[-1]) if children and not getattr(node, "flow_style", False) else node.end_mark.index)


def _lines(text: str, entry: _Entry) -> slice:
    dash = text.rindex("-", 0, entry.node.start_mark.index)
    return slice(_line_start(text, dash), text.index("\n", _end(entry.node)) + 1)


def without_pages(text: str, gone: Callable[[str], bool]) -> str:
    """Takes pages out of the menu, and any section that has no others. Comments stay."""
    while entry := next((each for each in _entries(text) if each.pages and all(map(gone, each.pages))), None):
        if entry.within.flow_style:
            text = text[: entry.node.start_mark.index] + text[_end(entry.node) :].lstrip().removeprefix(",")
        else:
            lines = _lines(text, entry)
            comments = [line[line.index(" #") :] for line in text[lines].splitlines(keepends=True) if " #" in line]
            text = text[: lines.start] + "".join(comments) + text[lines.stop :]
    return text


def with_page(text: str, page: str, standard: str) -> str:
    """Puts a page in the menu after its nearest neighbour in the `standard` menu, or else last."""
    entries = _entries(text)
    model = [entry for entry in _entries(standard) if entry.pages == (page,)]
    if not entries or not model or any(page in entry.pages for entry in entries):
        return text
    wanted = model[-1]
    siblings = [_pages(node) for node in wanted.within.value]
    place = siblings.index(wanted.pages)
    neighbours = [*reversed(siblings[:place]), *siblings[place + 1 :]]
    # Where a section holds just one page, the page comes later and so wins.
    by_pages = {entry.pages: entry for entry in entries}
    last = [entry for entry in entries if entry.within is entries[0].within][-1]
    before = next((by_pages[pages] for pages in neighbours if pages in by_pages), last)
    written = standard[wanted.node.start_mark.index : _end(wanted.node)]
    if before.within.flow_style:
        return f"{text[: _end(before.node)]}, {written}{text[_end(before.node) :]}"
    lines = _lines(text, before)
    indent = text[lines].partition("-")[0]
    return f"{text[: lines.stop]}{indent}- {written}\n{text[lines.stop :]}"


def menu_pages(text: str) -> list[str]:
    return list(dict.fromkeys(page for entry in _entries(text) for page in entry.pages))
