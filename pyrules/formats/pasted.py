"""What came of reading pasted text, with all that a preview should say about it."""

from typing import NamedTuple

from pyrules.game.characters import Character
from pyrules.wording import listing, quoted

_MOST_QUOTED = 8


class Found(NamedTuple):
    """A character, the sentences that say what was `assumed`, and the text that has no place on a sheet."""

    character: Character
    name_is_guess: bool = False
    assumed: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()

    @property
    def remarks(self) -> tuple[str, ...]:
        shown, more = map(quoted, self.left_out[:_MOST_QUOTED]), len(self.left_out) - _MOST_QUOTED
        left_out = listing([*shown, f"{more} more"] if more > 0 else shown)
        return (*self.assumed, f"Left out: {left_out}.") if left_out else self.assumed
