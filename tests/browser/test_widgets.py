"""Every kind of widget in the built site, and what only a browser can get wrong about them."""

import json
import re

from playwright.sync_api import expect

from tests.browser.playing import (
    button,
    chance,
    copied,
    field,
    fill,
    python_held_up,
    settle,
    status,
    submit,
    tap,
)


def test_a_check_follows_its_inputs_and_rolls(reader):
    check = reader.open("rolls/checks/").widget("check")
    fill(check, against="muscle", score=15)
    expect(chance(check)).to_have_text("75%")
    tap(check, "Increase Score")
    expect(chance(check)).to_have_text("96%")
    expect(button(check, "Increase Score")).to_be_focused()

    expect(submit(check, faces="19, 4")).to_contain_text("4 is at or under 16")
    expect(field(check, "faces")).to_be_visible()
    expect(field(check, "faces")).to_have_value("")
    assert re.search(r"Muscle 16.*rolled 19 and 4", copied(reader, button(check, "Copy result")))

    fill(check, score=25)
    expect(status(check)).to_be_empty()
    tap(check, "Increase Score", "Decrease Score")
    expect(field(check, "score")).to_have_value("24")

    fill(check, score=10, faces=20)
    field(check, "faces").press("Enter")
    expect(status(check)).to_contain_text("Critical failure")


def test_the_other_rollers_roll(reader):
    save = reader.open("rolls/saves/").widget("save")
    expect(submit(save, threat="fear", score=9, faces=10)).to_contain_text("10 is over 9")

    attack = reader.turn_to("rolls/modifiers/").widget("modifier")
    expect(submit(attack, roll="missile", score=13, faces=14)).to_contain_text("14 plus 1 makes 15")

    morale = reader.turn_to("characters/retainers/").widget("morale")
    submit(morale, faces="6 5")
    expect(status(morale)).to_contain_text("11")

    explorer = reader.turn_to("abilities/strength/").widget("explorer")
    fill(explorer, score=17)
    field(explorer, "score").press("ArrowRight")
    expect(chance(explorer)).to_have_text("90%")
    expect(submit(explorer, faces=18)).to_contain_text("18 is at or under 18")


def test_a_contest_is_played_round_by_round_and_an_example_replays(reader):
    contest = reader.open("rolls/contests/").widget("contest")
    tap(contest, "Arm wrestling")
    expect(field(contest, "score1")).to_have_value("17")
    expect(field(contest, "then")).to_have_value("stamina")
    expect(submit(contest, faces="11 11")).to_contain_text("tie")
    expect(submit(contest, faces="14 6")).to_contain_text("Fighter wins")
    tap(contest, "Increase Sides")
    fill(contest, who3="ogre")
    expect(field(contest, "name3")).to_have_value("Ogre")

    example = reader.widget("example")
    tap(example, "Replay")
    expect(example.locator(".pr-result")).to_have_count(1)
    tap(example, "Next")
    expect(example.locator(".pr-result")).to_have_count(2)


def test_the_dice_tray_charts_and_rolls(reader):
    tray = reader.open("rolls/dice/").widget("dice")
    expect(submit(tray, dice="4d6kh3", faces="1 4 5 6")).to_contain_text("15")
    fill(tray, total=18)
    field(tray, "total").press("Enter")
    settle(reader)
    expect(status(tray)).to_contain_text("rolled 4, 5 and 6")
    assert len(json.loads(reader.stored()["log"])["rolls"]) == 1
    expect(tray).to_contain_text(re.compile(r"At least 18\s*1\.6%"))
    expect(submit(tray, dice="3d6!")).to_be_empty()
    expect(tray.get_by_role("alert")).to_contain_text("!")
    tap(tray, "Roll a d20")
    expect(field(tray, "dice")).to_have_value("1d20")
    expect(tray.locator("[role=status] .pr-die")).to_have_count(1)


def test_buttons_in_prose_roll_beside_themselves(reader):
    reader.open("rolls/dice/")
    for path, kind in (("rolls/dice/", "dice"), ("abilities/wisdom/", "check"), ("abilities/wisdom/", "save")):
        inline = reader.turn_to(path).page.locator(f"pyrules-view[kind={kind}]").first
        inline.get_by_role("button").click()
        expect(status(inline)).to_contain_text(re.compile(r"\d"))
        assert copied(reader, button(inline, "Copy result")).startswith("🎲")


def test_a_late_reply_never_overwrites_typing(reader):
    check = reader.open("rolls/checks/").widget("check")
    label = field(check, "label")
    fill(check, faces=7)
    settle(reader)
    with python_held_up(reader):
        submit(check)
        # The roll's reply is about to empty this field.
        fill(check, faces=12, score=11)
        tap(check, "Increase Score", "Increase Score")
        label.press_sequentially("Jump pit")
        for _ in "pit":
            label.press("ArrowLeft")
    label.press_sequentially("the ")
    settle(reader)
    expect(label).to_be_focused()
    for name, text in {"label": "Jump the pit", "faces": "12", "score": "13"}.items():
        expect(field(check, name)).to_have_value(text)
    expect(chance(check)).to_have_text("65%")


def test_bad_input_stays_beside_its_message(reader):
    check = reader.open("rolls/checks/").widget("check")
    submit(check, score="twelve")
    expect(field(check, "score")).to_have_accessible_description(re.compile("twelve"))
    expect(field(check, "score")).to_have_value("twelve")
    expect(status(check)).to_be_empty()

    # The tap overtakes the redraw for the last keystroke, which must not then wipe its message.
    with python_held_up(reader):
        submit(check, score=12, faces="3 x")
    settle(reader)
    expect(field(check, "faces")).to_have_accessible_description(re.compile("No die shows"))
    expect(field(check, "faces")).to_have_value("3 x")

    expect(submit(check, faces=3)).to_contain_text("Success")
    expect(check.get_by_role("alert")).to_have_count(0)


def test_a_widget_is_as_it_was_left_after_turning_the_page_and_back(reader):
    contest = reader.open("rolls/contests/").widget("contest")
    expect(submit(contest, name1="Ann", score1=14, faces="9 9")).to_contain_text("tie")
    reader.turn_to("rolls/saves/").page.go_back()
    expect(status(contest)).to_contain_text("tie")
    expect(field(contest, "score1")).to_have_value("14")
    expect(field(contest, "faces")).to_be_visible()
    expect(submit(contest, faces="12 3")).to_contain_text("Ann wins")
    assert "round 2" in copied(reader, button(contest, "Copy result"))
