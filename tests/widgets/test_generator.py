import json

import pytest

PLAYABLE = "1 2 4  3 3 4  6 6 5  2 3 4  4 4 4  1 1 6"
UNPLAYABLE = "5 5 5 5 5 5"


def scores(generator):
    return [int(row.split()[-2]) for row in generator.texts("pr-score")]


@pytest.fixture
def rolled(device):
    return device.open("generator").submit(faces=PLAYABLE)


def test_from_dice_to_a_saved_character(device, rolled):
    assert scores(rolled) == [7, 10, 17, 9, 12, 8]
    assert rolled.texts("pr-die") == PLAYABLE.split()
    rolled.tap("Strength").tap("Wisdom").tap("Keep these").tap("Split").tap("Muscle").tap("Done").submit(name="Mara")
    (saved,) = device.stored()
    assert list(saved["scores"].values()) == [17, 10, 7, 9, 12, 8]
    assert (saved["name"], saved["subabilities"]) == ("Mara", {"stamina": 16, "muscle": 18})
    assert device.records.keys() == {"active", f"character:{saved['id']}"}
    assert "Mara is ready" in rolled.status
    assert json.loads(rolled.tap("Download file").downloaded) == saved
    assert "Roll my scores" in rolled.tap("Make another").text


def test_splitting_is_closed_until_it_is_asked_for(rolled):
    assert rolled.tap("Keep these").texts("pr-trail") == ["Roll Swap Name"]
    assert ("Muscle" in rolled.text, "name" in rolled.values) == (False, True)


def test_a_reload_at_any_step_shows_the_same(device, rolled):
    for tap in ("Strength", "Strength", "Keep these", "Split", "Muscle", "Done"):
        rolled.tap(tap)
        if "picked" not in rolled.status:
            again = device.open("generator")
            for part in ("pr-score", "pr-pair", "pr-list"):
                assert again.texts(part) == rolled.texts(part)
    assert len(device.log) == 1


def test_the_rolled_line_can_still_be_copied_after_a_redraw(device, rolled):
    assert rolled.redraw().chat == device.log[0]


def test_a_tap_in_an_older_tab_never_rolls_over_a_set(device):
    stale = device.open("generator")
    first = device.open("generator").submit(scores=UNPLAYABLE)
    assert scores(stale.tap("Roll my scores")) == [5] * 6
    first.type(scores="4 4 4 4 4 4").tap("Reroll")
    assert scores(stale.tap("Reroll")) == [4] * 6


def test_only_an_unplayable_set_is_rerolled_and_rerolls_are_counted(device):
    generator = device.open("generator").submit(scores=UNPLAYABLE)
    assert "Unplayable" in generator.status
    assert "Kept" in generator.tap("Keep them anyway").status
    generator.tap("Back").type(faces=PLAYABLE).tap("Reroll all six")
    assert "Rerolls so far: 1." in generator.text
    assert "Reroll all six" not in generator.text


def test_there_is_one_swap_and_it_can_be_undone(rolled):
    rolled.tap("Strength").tap("Wisdom")
    assert "Pick" not in [action["type"] for action in rolled.actions]
    assert scores(rolled.tap("Undo the swap").tap("Charisma").tap("Wisdom")) == [7, 10, 8, 9, 12, 17]


def test_a_swap_leaves_other_abilities_splits_alone(rolled):
    rolled.tap("Keep these").tap("Split").tap("Aim").tap("Muscle").tap("Done")
    rolled.tap("Back").tap("Strength").tap("Wisdom").tap("Keep these").tap("Change my splits")
    assert "Aim 10" in rolled.text
    assert "Muscle 17" in rolled.text


def test_only_legal_splits_are_offered(device):
    generator = device.open("generator").submit(scores="18 3 17 18 10 10").tap("Keep these").tap("Split")
    generator.tap("Muscle").tap("Muscle").tap("Willpower")
    offered = {action["half"] for action in generator.actions if action["type"] == "Lean"}
    assert offered == {"stamina", "intuition", "health", "fitness", "leadership", "appearance"}


@pytest.mark.parametrize(
    ("typed", "field", "reason"),
    [
        ({"scores": "19 9 9 9 9 9"}, "scores", "3 to 18"),
        ({"scores": "9 9 9"}, "scores", "six numbers"),
        ({"faces": "1 2 3"}, "faces", "18 dice"),
        ({"faces": PLAYABLE, "scores": UNPLAYABLE}, "scores", "not both"),
    ],
)
def test_bad_dice_or_scores_start_nothing(device, typed, field, reason):
    assert reason in device.open("generator").submit(**typed).errors[field]
    assert device.records == {}


@pytest.mark.parametrize(("name", "reason"), [(" ", "Give your character a name"), ("x" * 81, "80 characters")])
def test_a_bad_name_keeps_the_draft(device, rolled, name, reason):
    assert reason in rolled.tap("Keep these").submit(name=name).errors["name"]
    assert device.records.keys() == {"draft"}


def test_the_player_is_told_when_the_browser_did_not_store_it(device, rolled):
    device.full = True
    rolled.tap("Keep these").submit(name="Mara")
    assert (rolled.status.startswith("Not saved"), "is ready" in rolled.text) == (True, False)


def test_coming_back_starts_afresh_but_keeps_unfinished_scores(rolled):
    rolled.tap("Keep these").type(name="Mara")
    assert rolled.redraw(returned=True).values["name"] == "Mara"
    assert "Mara" not in rolled.submit().redraw(returned=True).text


def test_a_discard_takes_the_name_with_it_and_can_be_undone(device, rolled):
    rolled.tap("Keep these").type(name="Mara")
    before = dict(device.records)
    rolled.tap("Discard").tap("Undo the discard")
    assert (device.records, rolled.values["name"]) == (before, "")


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("}}", ""),
        ('"version": 1', '"version": 3'),
        ('"total": 7', '"total": "7"'),
        ('"swaps": []', '"swaps": [["luck", "wisdom"]]'),
        ('"rerolls": 0', '"rerolls": 1e999'),
        ('"swap"', '"dance"'),
        ('"subabilities": {}', '"subabilities": ["aim"]'),
    ],
)
def test_a_damaged_draft_is_kept_until_it_is_discarded(device, rolled, good, bad):
    damaged = device.records["draft"] = device.records["draft"].replace(good, bad)
    generator = device.open("generator")
    assert generator.tap("Download its text").downloaded == damaged == device.records["draft"]
    assert "Roll my scores" in generator.tap("Discard it").text


def test_it_says_how_typed_scores_were_read(device):
    generator = device.open("generator").submit(scores="Str 18/76 Int 9 Wis 9 Dex 9 Con 9 Cha 9")
    assert (scores(generator)[0], "18/76" in generator.status) == (18, True)
