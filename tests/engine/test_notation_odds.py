from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from pyrules import RandomDice, RealDice, RulesError, odds, roll
from pyrules.dice.notation import parse

ATOMS = st.sampled_from(["2", "-3", "d2", "d3", "-d2", "2d3", "2d3kh", "2d3kl", "3d2-L", "3d2dh1"])
NOTATION = st.recursive(
    ATOMS,
    lambda inner: st.builds(str.format, st.sampled_from(["{}{}{}", "({}{}{})"]), inner, st.sampled_from("+-*/"), inner),
    max_leaves=4,
)


def every_roll(notation):
    sides = [die.sides for die in roll(notation, RandomDice(1)).throws[0].dice]
    return product(*(range(1, each + 1) for each in sides)), prod(sides)


def by_brute_force(notation):
    rolls, count = every_roll(notation)
    totals = Counter(roll(notation, RealDice(faces)).total for faces in rolls)
    return {total: Fraction(ways, count) for total, ways in sorted(totals.items())}


def parses(notation):
    try:
        parse(notation)
    except RulesError:
        return False
    return True


@pytest.mark.parametrize(
    "notation", ["5", "d%", "3d6", "4d6kh3", "4d4kl2", "2d20kl", "5d3-H", "d4-d4", "d6*d6", "(d6-4)/2", "d8/-d3", "9d1"]
)
def test_odds_match_every_possible_roll(notation):
    expected = by_brute_force(notation)
    assert list(odds(notation).chances.items()) == list(expected.items())
    assert odds(notation).mean == sum(total * chance for total, chance in expected.items())


@given(NOTATION.filter(parses))
def test_odds_of_any_small_expression_match_every_possible_roll(notation):
    assume(every_roll(notation)[1] <= 500)
    expected = by_brute_force(notation)
    assert odds(notation).chances == expected
    assert parse(notation).totals == (min(expected), max(expected))


@given(NOTATION.filter(parses))
def test_how_it_was_read_reads_the_same_again(notation):
    assert parse(str(parse(notation))) == parse(notation)


@pytest.mark.parametrize("notation", ["d66", "d666", "2d66", "2d66kl", "d66+d4"])
def test_tens_and_units_have_the_odds_of_their_six_sided_dice(notation):
    expected = by_brute_force(notation)
    assert odds(notation).chances == expected
    assert parse(notation).totals == (min(expected), max(expected))


def test_at_least_and_at_most_include_the_total_itself():
    assert (odds("2d6").at_least(10), odds("2d6").at_most(3)) == (Fraction(1, 6), Fraction(1, 12))


def test_a_repeat_has_the_odds_of_each_roll():
    assert odds("6 times 3d6") == odds("3d6")


@pytest.mark.parametrize(("notation", "mean"), [("20d6", 70), ("1000d1", 1000), ("2d100", 101)])
def test_large_everyday_rolls_have_odds(notation, mean):
    assert odds(notation).mean == mean


@pytest.mark.parametrize("notation", ["1000d1000", "100d100kh50", "d1000*d1000*d1000"])
def test_slow_odds_are_refused_but_the_dice_still_roll(notation):
    with pytest.raises(RulesError, match="too long"):
        odds(notation)
    assert parse(notation).totals.holds(roll(notation, RandomDice(1)).total)
