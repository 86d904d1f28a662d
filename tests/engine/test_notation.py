import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules import RandomDice, RealDice, RulesError, roll
from pyrules.dice.notation import parse

PIECES = [*"0126d%+-−*/x×()#<!r. lhk", "20", "d6", "4d6", "kh", "dl", "-L", " times ", "1000", "٣", "²"]


def total(notation, *faces):
    dice = RealDice(faces)
    rolled = roll(notation, dice)
    dice.require()
    return rolled.total


@pytest.mark.parametrize(
    ("spellings", "faces", "expected"),
    [
        (["d20", "1d20", "D20", " 1 d 20 ", "１ｄ２０", "+d20", "(d20)"], [7], 7),
        (["d%", "D%", "1d%", "d100"], [100], 100),
        (["2d%"], [1, 55], 56),
        (["d66", "1D66"], [2, 5], 25),
        (["d666"], [6, 1, 3], 613),
        (["2d66"], [2, 5, 6, 1], 86),
        (["2d66kh1"], [2, 6, 3, 1], 31),
        (["d10"], [0], 10),
        (["d%+d10"], [0, 0], 110),
        ([f"2d6{gap}{dash}{gap}1" for dash in "-−–—‐‑－" for gap in ("", " ", "\u00a0")], [4, 3], 6),
        (["3d6x10", "3d6X10", "3d6 × 10", "3d6*10", "10*3d6", "(3d6)x10", "3d6x2x5"], [3, 4, 5], 120),
        (["4d6kh3", "4d6k3", "4D6KH3", "4d6dl1", "4d6dl", "4d6-L", "4d6 − l", "4d6 kh 3"], [3, 1, 4, 6], 13),
        (["4d6kl3", "4d6dh1", "4d6dh", "4d6-H", "4d6–h"], [3, 1, 4, 6], 8),
        (["4d6-Lx2", "4d6-L*2", "4d6-L × 2", "4d6kh3x2", "4d6-L+13"], [3, 1, 4, 6], 26),
        (["2d20kh", "2d20k", "2d20kh1"], [5, 17], 17),
        (["2d20kl", "2d20kl1"], [17, 5], 5),
        (["1d6/2", "1d6 ÷ 2"], [5], 2),
        (["(1d4+1)*2", "2*(1d4+1)", "2+1d4*2", "14-1d4-3", "48/1d4/2", "5--1d4"], [3], 8),
        (["1d4-1d6"], [1, 6], -5),
    ],
)
def test_spellings(spellings, faces, expected):
    assert {text: total(text, *faces) for text in spellings} == dict.fromkeys(spellings, expected)


@pytest.mark.parametrize(("notation", "expected"), [("(1d6-4)/2", -1), ("1d6/-2", -2), ("1d6/4", 0)])
def test_division_rounds_down(notation, expected):
    assert total(notation, 3) == expected


def test_dropped_dice_stay_in_the_result_and_a_tie_drops_only_one():
    [thrown] = roll("4d6-L", RealDice([2, 5, 2, 6])).throws
    assert [(die.face, die.kept) for die in thrown.dice] == [(2, True), (5, True), (2, False), (6, True)]


@pytest.mark.parametrize("notation", ["2 times 2d6+1", "2 TIMES (2d6+1)", "2times2d6 + 1 # twice"])
def test_a_repeat_rolls_the_whole_expression_each_time(notation):
    assert roll(notation, RealDice([1, 2, 3, 4])).totals == (4, 8)


@pytest.mark.parametrize("label", ["axe", "Great Axe +2d6!", "a # b", "<b>斧</b>"])
def test_a_label_is_kept_as_typed_and_never_rolled(label):
    rolled = roll(f"1d8+1 # {label}", RealDice([5]))
    assert (rolled.total, rolled.expression.label) == (6, label)


@pytest.mark.parametrize(
    ("spellings", "advice"),
    [
        (["", "  ", "# axe"], "Type some dice"),
        (["3d6<=12", "d20<12", "d20 > 3", "d20=4", "d20≤12"], "check roller"),
        (["1d6r1", "1d6ro<2", "1d6 r", "4d6rr1"], "rerolls"),
        (["1d6!", "3d6!>5", "1d6e6"], "exploding"),
        (["6x3d6", "6 × 3d6", "6X3D6"], "“6 times 3d6” for separate rolls, or “6*3d6”"),
        (["1d6 2", "2(1d6)", "1d6 1d6"], "Put +, −, * or / before it"),
        (["4d6d1"], "4d6dl1"),
        (["4d6kh3kh2", "4d6-L-H", "(4d6)kh3"], "Keep or drop once"),
        (["4d6kh5", "4d6kh0", "4d6dl4", "1d6-L"], "must count"),
        (["1d6/0", "1d6/(2-2)", "6/(1d4-1)"], "Cannot divide"),
        (["2d6+", "2d6*", "6 times", "-"], "ends too soon"),
        (["(2d6", "((1)"], "never closed"),
        (["2d6)"], "never opened"),
        (["()", "(1+)"], "missing before a closing bracket"),
        (["1.5d6", "1d6*0.5", "1d6+1,00"], "whole numbers"),
        (["1d8 axe", "4dF", "2²", "1d6**2", "4d6-2L", "d"], "Cannot read"),
    ],
)
def test_doubtful_forms_are_refused_with_advice(spellings, advice):
    for text in spellings:
        with pytest.raises(RulesError) as refusal:
            parse(text)
        assert advice in str(refusal.value), text


@pytest.mark.parametrize(
    ("allowed", "dice", "refused", "limit"),
    [
        ("d6" + "+1" * 99, 1, "1d6" + "+1" * 99, "200 characters"),
        ("1000d6", 1000, "1001d6", "1,000 dice"),
        ("500d6+500d4", 1000, "500d6+501d4", "1,000 dice"),
        ("100 times 10d6", 1000, "101 times 10d6", "1,000 dice"),
        ("1000 times 1", 0, "1001 times 1", "1,000 times"),
        ("1 times d6", 1, "0 times d6", "1,000 times"),
        ("1d6", 1, "0d6", "1,000 dice"),
        ("d1000", 1, "d1001", "1,000 sides"),
        ("d1", 1, "d0", "1,000 sides"),
        ("(" * 20 + "d6" + ")" * 20, 1, "(" * 21 + "d6" + ")" * 21, "20 deep"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_limits(allowed, dice, refused, limit):
    assert sum(len(thrown.dice) for thrown in roll(allowed, RandomDice(1)).throws) == dice
    with pytest.raises(RulesError, match=limit):
        parse(refused)


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_gives_a_result_or_a_one_line_refusal(text):
    try:
        rolled = roll(text, RandomDice(1))
    except RulesError as error:
        lines = str(error).splitlines()
    else:
        assert all(map(rolled.expression.totals.holds, rolled.totals))
        lines = [str(rolled.expression)]
    assert len(lines) == 1
