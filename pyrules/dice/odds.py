"""Exact odds of dice notation, worked out by icepool."""

import operator
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from typing import TYPE_CHECKING, NamedTuple

from pyrules.dice.expressions import OPERATORS, Pool, Term, bounds, pools
from pyrules.dice.notation import parse
from pyrules.errors import RulesError
from pyrules.frozen import FrozenMap

if TYPE_CHECKING:
    import icepool

# A step is one pair of outcomes combined. This many take about a second in the browser.
MOST_STEPS = 300_000
_STEPS_PER_OUTCOME = 4
_BITS_PER_STEP = 1500
TOO_SLOW = "Exact odds for these dice would take too long to work out. They can still be rolled."


class Odds(NamedTuple):
    """How many equally likely ways there are to reach each total, lowest total first."""

    ways: Mapping[int, int]

    @property
    def all_ways(self) -> int:
        return sum(self.ways.values())

    @property
    def chances(self) -> dict[int, Fraction]:
        all_ways = self.all_ways
        return {total: Fraction(ways, all_ways) for total, ways in self.ways.items()}

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self.ways.items()), self.all_ways)

    def at_least(self, least: int) -> Fraction:
        return Fraction(sum(ways for total, ways in self.ways.items() if total >= least), self.all_ways)

    def at_most(self, most: int) -> Fraction:
        return 1 - self.at_least(most + 1)

    def raised_to(self, least: int) -> "Odds":
        """The odds when any lower total counts as `least`."""
        raised: Counter[int] = Counter()
        for total, ways in self.ways.items():
            raised[max(least, total)] += ways
        return Odds(FrozenMap(raised))


def odds(notation: str) -> Odds:
    """The exact odds of dice notation; for "6 times 3d6", those of each roll. Slow cases are refused at once."""
    return term_odds(parse(notation).term)


@lru_cache(maxsize=8)
def term_odds(term: Term) -> Odds:
    if not affordable(term):
        raise RulesError(TOO_SLOW)
    return Odds(FrozenMap(_die(term).items()))


def affordable(term: Term) -> bool:
    return _cost(term)[0] <= MOST_STEPS


def _cost(term: Term) -> tuple[int, int]:
    """Estimates of the steps that a term takes, and of how many totals it has."""
    if isinstance(term, int):
        return 0, 1
    low, high = bounds(term)
    totals = high - low + 1
    if not isinstance(term, Pool):
        (left_steps, lefts), (right_steps, rights) = _cost(term.left), _cost(term.right)
        earlier, steps, totals = left_steps + right_steps, lefts * rights, min(totals, lefts * rights)
    elif term.kept == term.size:
        earlier, steps = 0, (term.size - 1) * totals * (term.sides + 1) // 2
    elif term.kept == 1:
        earlier, steps = 0, term.sides
    else:
        earlier, steps = 0, (term.sides * term.kept) ** 2 * (10 + term.size) // 10 + term.size**2 // 2
    # With hundreds of dice the counts are numbers of thousands of digits, and each step slows down.
    bits = sum(pool.size * (pool.sides - 1).bit_length() for pool in pools(term))
    slowdown = 1 + (bits / _BITS_PER_STEP) ** 2
    return earlier + int(min(steps + totals * _STEPS_PER_OUTCOME, MOST_STEPS + 1) * slowdown), totals


def _die(term: Term) -> "icepool.Die[int]":
    import icepool  # The browser fetches it only when odds are first wanted.

    if isinstance(term, int):
        return icepool.Die([term])
    if not isinstance(term, Pool):
        combined: icepool.Die[int] = OPERATORS[term.symbol](_die(term.left), _die(term.right))
        return combined
    # Not icepool.d, which would hold on to every die that anyone ever typed.
    die: icepool.Die[int] = icepool.Die(term.values())
    if term.kept == term.size:
        # icepool's own `size @ die` recurses once for each die.
        return reduce(operator.add, [die] * term.size)
    return die.highest(term.size, term.kept) if term.highest else die.lowest(term.size, term.kept)
