"""Finding dice among words: in a heading ("Roll 2d6 + Charisma") or in a row ("2d4 rats")."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pyrules.dice.expressions import Term, bounds
from pyrules.dice.notation import parse
from pyrules.errors import RulesError

# One character for one, so that a place in the result is the same place in the text.
_PLAIN = str.maketrans("‐‑‒–−\u00a0\u202f\u2009", "-----   ")
# With no count before it, "D15" is more often a room or a page than a die.
_REAL_DICE = (2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 30, 50, 66, 100, 666, 1000)

_POOL = r"[0-9]{0,4}d(?:[0-9]{1,4}(?![0-9])|%)(?:(?:k[hl]?|d[hl])[0-9]{1,3})?"
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})(?![.,]?[0-9]|%)"
_START = re.compile(rf"(?<![^\W_])(?<![0-9][.,])(?:[0-9]{{1,4}}(?: ?[+×*] ?))?{_POOL}", re.IGNORECASE)
# A sign has a space on both sides or on neither: "1d6 +1 arrows" are magic arrows.
_FURTHER = re.compile(rf"(?:[+-]| [+-] | ?[x×*] ?)(?:{_POOL}|{_NUMBER})", re.IGNORECASE)
_FURTHER_IN_HEADING = re.compile(rf" ?[-+x×*] ?(?:{_POOL}|{_NUMBER})", re.IGNORECASE)
# Typed alone, "2×1d6" could mean two rolls, and is refused. Among words it is one amount.
_TIMES_DICE = re.compile(r"×(?= ?[0-9]*d)", re.IGNORECASE)
_ADDED_AFTER = re.compile(r"[ ()]*(?:\+/-|[+±]|plus) ?(?:your |the )?([^\W\d_]+)", re.IGNORECASE)
_ADDED_BEFORE = re.compile(r"\b([^\W\d_]+)(?: mod\w*| bonus)? ?\+ ?$", re.IGNORECASE)


class Mention(NamedTuple):
    start: int
    end: int
    term: Term


class NamedDice(NamedTuple):
    """A table's dice. `adds` is a word such as "CHA", which may or may not name an ability."""

    term: Term
    adds: str = ""


def dice_in_row(text: str) -> Iterator[Mention]:
    for mention in _mentions(text, _FURTHER):
        bare = re.fullmatch(r"[dD]([0-9]+)", text[mention.start : mention.end])
        if not bare or int(bare[1]) in _REAL_DICE:
            yield mention


def dice_in_heading(text: str) -> list[NamedDice]:
    # Pasted text keeps its Markdown emphasis.
    words = re.sub(r"\*\*|[`_]", "", text)
    return [NamedDice(mention.term, _added(words, mention)) for mention in _mentions(words, _FURTHER_IN_HEADING)]


def _added(words: str, dice: Mention) -> str:
    added = _ADDED_AFTER.match(words, dice.end) or _ADDED_BEFORE.search(words, 0, dice.start)
    return added[1] if added else ""


def _mentions(text: str, further: re.Pattern[str]) -> Iterator[Mention]:
    text, end = text.translate(_PLAIN), 0
    while found := _START.search(text, end):
        start, end = found.span()
        term = _term(found[0])
        while term is not None and (more := further.match(text, end)):
            longer = _term(text[start : more.end()])
            # In "1d6 - 50 gp each", the dash is only a dash.
            if longer is None or (more[0].startswith(" - ") and bounds(longer).high <= 0):
                break
            term, end = longer, more.end()
        if term is not None:
            yield Mention(start, end, term)


def _term(notation: str) -> Term | None:
    try:
        return parse(_TIMES_DICE.sub("*", notation)).term
    except RulesError:
        return None
