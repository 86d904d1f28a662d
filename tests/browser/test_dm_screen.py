"""The DM screen."""

import re

from playwright.sync_api import expect

from tests.browser.playing import (
    BRAKKA,
    button,
    copied,
    field,
    fill,
    qr_code,
    saved,
    stored_characters,
    submit,
    tap,
)


def test_a_call_becomes_a_qr_code_and_a_link_that_opens_it(reader):
    call = reader.open("dm/screen/").widget("call")
    submit(call, against="muscle", need=2)
    expect(qr_code(call)).to_be_in_viewport()
    first = qr_code(call).inner_html()
    fill(call, label="Bend the bars")
    expect(call.get_by_role("link", name="Bend")).to_be_visible()
    assert qr_code(call).inner_html() != first

    link = copied(reader, button(call, "Copy link"))
    call.get_by_role("link", name="Bend").click()
    expect(reader.page).to_have_url(link)
    check = reader.page.locator("pyrules-widget[kind=check]", has_text="Bend the bars")
    expect(field(check, "need")).to_have_value("2")
    expect(check).to_be_in_viewport()


def test_the_party_is_kept_apart_and_every_widget_follows_it(reader):
    party = reader.store(saved(BRAKKA)).open("dm/screen/").widget("party")
    check, save, contest = map(reader.widget, ("party-check", "party-save", "contest"))
    submit(party, text="Ann 16 10 10 10 10 10\nBob 8 12 12 12 12 12")
    tap(party, "Add to the party")
    expect(party.get_by_role("row")).to_contain_text(["Ann", "Bob"])
    assert [each["name"] for each in stored_characters(reader, "party:")] == ["Ann", "Bob"]
    assert stored_characters(reader) == [BRAKKA]

    expect(check).to_contain_text("Ann should lead")
    expect(submit(check, helpers=1, faces="17 16")).to_contain_text("16 is at or under 16")
    expect(submit(save, threat="fear", faces="11 12")).to_contain_text("1 of 2 saved")
    field(contest, "who1").select_option(label="Bob")
    expect(field(contest, "score1")).to_have_value("8")
    expect(submit(contest, faces="8 7")).to_contain_text("Bob wins")

    tap(party, "Remove Ann")
    expect(check).to_contain_text("Bob should lead")
    tap(party, "Undo")
    expect(check).to_contain_text("Ann should lead")


def test_a_crowd_is_copied_as_a_table(reader):
    crowd = reader.open("dm/screen/").widget("crowd")
    expect(submit(crowd, count=100, seed="inn")).to_contain_text("100")
    _, *rows = copied(reader, button(crowd, "Copy as a table")).split("\n")
    assert len(rows) == 100
    expect(crowd.get_by_role("row").last).to_have_text(re.compile(r"\s*".join(map(re.escape, rows[-1].split("\t")))))
