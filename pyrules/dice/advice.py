"""What to offer someone whose dice may not be what they meant."""

from typing import NamedTuple

from pyrules.dice.notation import parse, without_label
from pyrules.dice.refusals import NotationError
from pyrules.errors import RulesError

MOST_OFFERS = 4


class Advice(NamedTuple):
    """Notation to roll instead, each with the label that was typed, or the page of a roller that fits better."""

    offers: tuple[str, ...] = ()
    page: str = ""


def advice_for(text: str) -> Advice:
    try:
        offers, page = [parse(text).die_meant], ""
    except NotationError as error:
        offers, page = list(error.offers), error.page
    except RulesError:
        return Advice()
    label = text.strip().removeprefix(without_label(text))
    return Advice(tuple(filter(_can_be_rolled, (dice + label for dice in offers if dice)))[:MOST_OFFERS], page)


def _can_be_rolled(text: str) -> bool:
    try:
        parse(text)
    except RulesError:
        return False
    return True
