"""Small drawings that every part of the sheet uses."""

import htpy as h

from pyrules.widgets.characters.sheet.actions import Open, Screen
from pyrules.widgets.core.values import Action
from pyrules.widgets.parts import buttons
from pyrules.widgets.parts.caching import cached


def filled(*content: h.Node) -> h.Element:
    """A value that a blank print leaves out."""
    return h.span(".pr-fill.pr-live")[content]


def out_of(current: int, full: int) -> h.Node:
    return [h.strong(class_="pr-lowered" if current < full else None)[current], h.small[f" of {full}"]]


def tap(owner: str, label: h.Node, action: Action, look: str = ".pr-chip", *, enabled: bool = True) -> h.Node:
    return buttons.button_in(owner, label, action, look, aria_disabled=None if enabled else "true")


@cached
def add_line(owner: str, screen: Screen, what: str) -> h.Node:
    """All that an unused part shows."""
    return buttons.button_in(owner, f"Add {what}", Open(screen), ".pr-add")


@cached
def edit_button(owner: str, screen: Screen, label: str) -> h.Node:
    return buttons.button_in(owner, label, Open(screen), ".pr-edit")


def section(owner: str, screen: Screen, title: str, *body: h.Node) -> h.Node:
    edit = edit_button(owner, screen, f"Edit {title.lower()}")
    return h.div(".pr-section.pr-live")[h.div(".pr-section-head")[h.p(".pr-heading")[title], edit], body]
