"""Real dice for a table, whose roller cannot know beforehand what more its row will ask for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pyrules.dice.expressions import Expression
from pyrules.dice.sources import Dice, RealDice
from pyrules.tables.table import Table


class _RealThenOther:
    def __init__(self, faces: Sequence[int], other: Dice) -> None:
        self.real, self._other, self._left = RealDice(faces), other, len(faces)

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        source = self.real if self._left > 0 else self._other
        self._left -= count
        return source.roll(count, sides)


@contextmanager
def real_first(table: Table, faces: Sequence[int], other: Dice, *, separately: bool = False) -> Iterator[Dice]:
    """The faces go to the table and then to its row, and all must get used. `other` rolls whatever is left."""
    dice = _RealThenOther(faces, other)
    needed = Expression(table.term, len(table.headings) if separately else 1).dice_count
    if 0 < len(faces) < needed:
        dice.real.require(needed)
    yield dice
    dice.real.require()
