import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules import RandomDice, RulesError
from pyrules.tables.describing import result_lines
from pyrules.tables.pasted import read_pasted
from pyrules.tables.rolling import roll_table
from pyrules.tables.writing import write_markdown
from tests.tables.samples import results


@pytest.mark.parametrize(
    ("text", "guessed"),
    [
        ("| d4 | Meet |\n|---|:-:|\n| 1-2 | 2 wolves, thin |\n| **3** | Bats |\n| 4 | Nobody |", False),
        ("```\n## Meet (d4)\n\n | \n-|-\n1-2 | 2 wolves, thin\n3 | Bats\n4 | Nobody\n```", False),
        ("d4\tMeet\r\n1-2\t2 wolves, thin\r\n3\tBats\r\n4\tNobody\r\n\t\r\n", False),
        ("1–2\t2 wolves, thin\n3\tBats\n4\tNobody", True),
        ('d4,Meet\n1-2,"2 wolves, thin"\n3,Bats\n4,Nobody', False),
        ("Meetings;\nd4;Meet\n1-2;2 wolves, thin\n3;Bats\n4;Nobody", False),
        ("1-2. 2 wolves, thin\n3. Bats\n\n4.Nobody", True),
        ("Meet (d4):\n1, 2) 2 wolves,\n   thin\n3) Bats\n4) Nobody", False),
        ("d4 Meet\n1 - 2 2 wolves, thin\n3 - Bats\n4 or more: Nobody", False),
        ("1. 2 wolves, thin\n1. 2 wolves, thin\n1. Bats\n1. Nobody", True),
        ("Meet\n- 2 wolves, thin\n- 2 wolves, thin\n- Bats\n- Nobody", True),
    ],
)
def test_every_way_to_paste(text, guessed, opened):
    pasted = read_pasted(text)
    copied_out, _ = opened(write_markdown(pasted.table))
    for table in (pasted.table, copied_out):
        assert (table.dice, results(table, [1, 2, 3, 4])) == ("d4", [*["2 wolves, thin"] * 2, "Bats", "Nobody"])
    assert pasted.guessed == guessed


@pytest.mark.parametrize(
    ("text", "dice"), [("2-6 a\n7-12 b", "2d6"), ("11-36 a\n41-66 b", "d66"), ("01-50 a\n51-00 b", "d100")]
)
def test_dice_are_worked_out_from_the_ranges(text, dice):
    assert read_pasted(text).table.dice == dice


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1. a\n2. b\n4. c", "no row is for 3"),
        ("1-3 a\n3-6 b", "two rows are for 3"),
        ("d6\tX\n03-Jan\ta\n4\tb", "spreadsheet has turned into a date"),
        ("hello", "Cannot tell which dice"),
        ("", "no table"),
        ("x" * 200_001, "200,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_wrong_is_named(text, reason):
    with pytest.raises(RulesError, match=reason):
        read_pasted(text)


def test_copied_text_stays_text_in_a_page(opened):
    text = "<img src=x> {{ a }} b|c"
    written = write_markdown(read_pasted(f"1\t{text}\n2\tb").table)
    assert "{{" not in written
    assert results(opened(written)[0], [1]) == [text]


PIECES = ["1", "2", "0", "00", "3-4", "+", "-", "d2", "d4", "2d6", "|", "\t", ",", ".", " ", "\n", "\n", "a", '"', "#"]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_a_table_or_our_own_error(text):
    try:
        table = read_pasted(text).table
    except RulesError:
        return
    assert sum(table.chances()) == 1
    assert result_lines(roll_table(table, RandomDice(1)))


@pytest.mark.parametrize(
    "text",
    [
        "1 - 3 wolves\n2 - A fox\n3 - 2 owls",
        'Roll,Result\n1,"3 wolves"\n2,A fox\n3,"2 owls"',
        "Beasts\n1\n3 wolves\n2\nA fox\n3\n2 owls",
        "**1.** 3 wolves\n**2.** A fox\n**3.** 2 owls",
        "+--+--+\n|d3|Beast|\n+==+==+\n|1|3|\n| |wolves|\n+--+--+\n|2|A fox|\n+--+--+\n|3|2 owls|\n+--+--+",
    ],
)
def test_numbers_are_told_from_results_however_they_were_copied(text):
    table = read_pasted(text).table
    assert (table.dice, results(table, [1, 2, 3])) == ("d3", ["3 wolves", "A fox", "2 owls"])
