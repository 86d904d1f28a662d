"""Dice, drawn. They are hidden from screen readers, since the sentence beside them says the same."""

from collections.abc import Iterable, Sequence

import htpy as h

from pyrules.dice.expressions import Term, pools
from pyrules.dice.rolling import Die, Throw
from pyrules.game.checks import D20, CheckResult
from pyrules.game.contests import Round
from pyrules.widgets.parts.caching import cached

_KITE = ("M24 2 46 22 44 30 24 46 4 30 2 22Z", "M24 2 11 30 24 38 37 30ZM4 30h7M37 30h7M24 38v8")
# The outline and the facets of each die, on a 48-unit square.
_SHAPES = {
    4: ("M24 2 47 42H1Z", ""),
    6: ("M12 5h24a7 7 0 0 1 7 7v24a7 7 0 0 1-7 7H12a7 7 0 0 1-7-7V12a7 7 0 0 1 7-7Z", ""),
    8: ("M24 1 47 24 24 47 1 24Z", "M24 1 10 33h28Z"),
    10: _KITE,
    12: ("M24 2 46 18 38 45H10L2 18Z", "M24 10 38 21 33 38H15L10 21Z"),
    D20: ("M24 1 44 12.5v23L24 47 4 35.5v-23Z", "M24 9 39 34H9ZM24 1v8M4 12.5 24 9l20 3.5L39 34 24 47 9 34Z"),
    100: _KITE,
}
_ROUND = ("M24 3a21 21 0 1 0 0 42 21 21 0 0 0 0-42Z", "")
_PLACES = {1: ("",), 2: ("tens", "units"), 3: ("hundreds", "tens", "units")}
_CAPTIONS = {"hit": "✓", "miss": "✗", "dropped": "dropped"}


@cached
def die(sides: int, face: int | str, look: str = "", caption: str = "") -> h.Node:
    outline, facets = _SHAPES.get(sides, _ROUND)
    return h.span(class_=["pr-die", look and f"pr-{look}"], aria_hidden="true")[
        h.svg(viewBox="0 0 48 48")[
            h.path(d=outline),
            h.path(".pr-facets", d=facets) if facets else None,
            h.text(x=24, y=35 if sides == 4 else 30, class_="pr-long" if len(str(face)) > 2 else None)[face],
        ],
        h.small[" ".join(filter(None, (_CAPTIONS.get(look), caption)))] if look or caption else None,
    ]


def tray(dice: Iterable[h.Node]) -> h.Node:
    drawn = list(dice)
    return h.div(class_=["pr-dice", len(drawn) > 5 and "pr-many"])[drawn] if drawn else None


def thrown(dice: Iterable[Die]) -> list[h.Node]:
    return [die(each.sides, each.face, "" if each.kept else "dropped") for each in dice]


def throw_of(term: Term, throw: Throw) -> list[h.Node]:
    """As `thrown`, but each die of a d66 says which digit it is."""
    places = [place for pool in pools(term) for place in _PLACES[pool.digits] * pool.size]
    return [
        die(each.sides, each.face, "", place) if each.kept else die(each.sides, each.face, "dropped")
        for each, place in zip(throw.dice, places, strict=True)
    ]


def judged(face: int, succeeded: bool, caption: str = "") -> h.Node:
    return die(D20, face, "hit" if succeeded else "miss", caption)


def check_dice(result: CheckResult) -> h.Node:
    check = result.check
    return tray(
        judged(face, check.succeeds(face), "helper" if place >= check.own_dice else "")
        for place, face in enumerate(result.faces)
    )


def round_dice(played: Round, names: Sequence[str]) -> h.Node:
    rolls = zip(played.sides, played.faces, strict=True)
    return tray(judged(face, side in played.successes, names[side]) for side, face in rolls)


def sides_of(term: Term) -> list[int]:
    """An entry for each real die that a term takes, in the order of rolling."""
    return [pool.real_sides for pool in pools(term) for _ in range(pool.size * pool.digits)]
