"""Links that fill a widget, and the controls that copy them."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import expect

from tests.browser.playing import (
    BRAKKA,
    MARKUP,
    button,
    chance,
    copied,
    field,
    fill,
    python_held_up,
    saved,
    settle,
    status,
    submit,
)

CALL = "rolls/hard-checks/?against=muscle&need=2&label=Bend+the+bars#several-successes"
ROLLERS = {
    "rolls/checks/ check": {"against": "aim", "need": "2", "helpers": "3", "bonus": "-2", "label": "A & *b* #1 龍"},
    "rolls/hard-checks/ check": {"against": "wisdom", "label": ""},
    "rolls/saves/ save": {"threat": "fear", "bonus": "1"},
    "rolls/contests/ contest": {"sides": "3", "name3": "Cat", "score3": "17/13", "then": "stamina"},
    "rolls/modifiers/ modifier": {"roll": "initiative", "dice": "1d10+1"},
    "rolls/dice/ dice": {"dice": "2d6*10 # gold", "total": "70"},
    "characters/retainers/ morale": {"label": "Flee?"},
    "abilities/ explorer": {"against": "charisma"},
    "dm/screen/#crowd crowd": {"count": "3", "seed": "inn"},
}


def called(reader):
    """The roller that CALL fills."""
    return reader.page.locator("#several-successes ~ pyrules-widget[kind=check]").first


def expect_call(reader):
    expect(called(reader).get_by_text("Bend the bars")).to_be_in_viewport()
    expect(called(reader).locator("[type=submit]")).to_be_in_viewport(ratio=1)
    expect(field(reader.widget("check"), "need")).to_have_value("1")


def test_a_call_asks_a_stranger_for_just_the_score_and_never_rolls(reader):
    reader.open(CALL.replace("#", "&utm_source=chat&fbclid=IwAR0&faces=1,2,3#"))
    expect_call(reader)
    check = called(reader)
    expect(field(check, "score")).to_have_value("")
    fill(check, score=17)
    expect(chance(check)).to_have_text("93.9%")
    expect(check.get_by_role("alert")).to_have_count(0)
    expect(status(check)).to_be_empty()
    assert reader.stored() == {}
    expect(submit(check)).to_contain_text("Critical success")


def test_a_call_from_another_page_uses_the_readers_character(reader):
    reader.store(saved(BRAKKA)).open("dm/links/").turn_to(CALL)
    expect_call(reader)
    expect(chance(called(reader))).to_have_text("93.9%")
    expect(submit(called(reader), faces="19 4 12")).to_contain_text("Success")
    line = copied(reader, button(called(reader), "Copy result"))
    assert re.search("Brakka.*Bend the bars.*19, 4 and 12", line)

    reader.page.go_back()
    reader.page.get_by_role("link", name="A contest with an ogre").click()
    for name, text in {"name1": "Brakka", "score1": "15", "name2": "Ogre", "score2": "18"}.items():
        expect(field(reader.widget("contest"), name)).to_have_value(text)


def test_calls_within_a_page_with_back_and_forward(reader):
    page = reader.open("rolls/modifiers/").page
    roller = page.locator("pyrules-widget[kind=modifier]").last
    roll = field(roller, "roll")
    for name in ("Initiative", "Reaction"):
        page.get_by_role("link", name=name, exact=True).click()
        expect(roll).to_have_value(name.lower())
        expect(roll).to_be_in_viewport()
    for move, name in ((page.go_back, "initiative"), (page.go_back, "damage"), (page.go_forward, "initiative")):
        move()
        expect(roll).to_have_value(name)

    fill(roller, roll="damage")
    page.get_by_role("link", name="Initiative", exact=True).click()
    expect(roll).to_have_value("initiative")
    expect(field(reader.widget("modifier"), "roll")).to_have_value("melee")


def test_reading_up_on_a_rule_leaves_the_call_in_its_roller(reader):
    page, check = reader.open(CALL).page, called(reader)
    expect(submit(check, score=17, faces="1 2 3")).to_contain_text("Critical success")
    page.locator("article").get_by_role("link", name="checks", exact=True).click()
    expect(page).to_have_url(reader.url + "rolls/checks/")
    expect(page.locator("#making-a-check")).to_be_visible()
    page.go_back()
    expect(status(check)).to_contain_text("Critical success")

    # Material has by now written the call's query into this plain anchor.
    page.locator("article").evaluate("article => article.insertAdjacentHTML('beforeend', '<a href=#help>On help</a>')")
    page.get_by_role("link", name="On help").click()
    expect(page).to_have_url(reader.url + "rolls/hard-checks/#help")
    expect(page.locator("#help")).to_be_in_viewport()
    reader.turn_to("rolls/saves/").page.go_back()
    expect(page.locator("#help")).to_be_visible()
    settle(reader)
    expect(status(check)).to_contain_text("Critical success")
    expect(page.get_by_text("Bend the bars")).to_have_count(1)

    page.get_by_role("button", name="Contents").click()
    page.get_by_role("navigation", name="Contents").get_by_role("link", name="Hard checks").click()
    expect(page).to_have_url(reader.url + "rolls/hard-checks/")
    expect(page.get_by_text("Bend the bars")).to_have_count(0)
    expect(page.locator("#__drawer")).not_to_be_checked()


def test_back_from_an_anchor_returns_to_the_place_every_time(reader):
    page = reader.open().turn_to("rolls/hard-checks/").page
    link = page.locator("article").get_by_role("link", name="The ruling")
    page.locator("article").evaluate(
        "article => article.insertAdjacentHTML('beforeend', '<a href=#help>The ruling</a>')"
    )
    for _ in range(2):
        link.click()
        expect(link).not_to_be_in_viewport()
        page.go_back()
        expect(link).to_be_in_viewport()


def test_a_bad_value_gets_a_message_and_a_label_stays_text(reader):
    check = reader.open("rolls/checks/?" + urlencode({"against": "luck", "need": "many", "label": MARKUP})).widget(
        "check"
    )
    submit(check, score=12)
    for name, text in {"against": "luck", "need": "many"}.items():
        expect(field(check, name)).to_be_visible()
        expect(field(check, name)).to_have_value(text)
        expect(field(check, name)).to_have_accessible_description(re.compile(text))
    expect(check.get_by_text(MARKUP)).to_be_visible()
    expect(submit(check, against="aim", need=1, faces=3)).to_contain_text("Success")
    expect(check.locator("img")).to_have_count(0)


def test_before_python_is_ready_a_call_shows_what_it_was_given_and_no_other_odds(reader):
    check = reader.widget("check")
    with python_held_up(reader):
        reader.open("rolls/checks/?" + urlencode({"against": "aim", "need": 2, "label": MARKUP}), wait=False)
        expect(check.get_by_text(MARKUP)).to_be_visible()
        for name, text in {"against": "aim", "need": "2", "score": ""}.items():
            expect(field(check, name)).to_have_value(text)
        expect(chance(check)).to_be_hidden()

        reader.page.evaluate("history.pushState(null, '', '?bonus=3'), dispatchEvent(new PopStateEvent('popstate'))")
        for name, text in {"bonus": "3", "against": "strength", "need": "1", "label": ""}.items():
            expect(field(check, name)).to_have_value(text)
        expect(check.get_by_text(MARKUP)).to_be_hidden()
        submit(check, score=9, faces=12)
    expect(status(check)).to_contain_text("12 is at or under 12")
    expect(chance(check)).to_have_text("60%")


def test_before_python_is_ready_a_character_never_sees_the_example_score(reader):
    check = reader.store(saved(BRAKKA)).widget("check")
    with python_held_up(reader):
        reader.open("rolls/checks/", wait=False)
        expect(field(check, "score")).to_have_value("")
        expect(chance(check)).to_be_hidden()
    expect(chance(check)).to_be_visible()
    expect(chance(check)).to_have_text("75%")


def test_a_score_typed_before_the_scripts_arrive_is_kept(reader):
    scripts = []
    reader.page.route("**/main.js", lambda route: scripts.append(route))
    with python_held_up(reader):
        with reader.page.expect_request("**/main.js"):
            reader.page.goto(reader.url + CALL, wait_until="commit")
        fill(called(reader), score=16)
        scripts.pop().continue_()
        expect(called(reader).get_by_text("Bend the bars")).to_be_visible()
        expect(field(called(reader), "score")).to_have_value("16")
    expect(chance(called(reader))).to_have_text("64%")


def test_every_rollers_link_carries_its_setup_but_not_the_score_or_the_dice(new_reader):
    sender, receiver = new_reader().open(), new_reader().open()
    for place, setup in ROLLERS.items():
        path, kind = place.split()
        roller = sender.turn_to(path).page.locator(f"pyrules-widget[kind={kind}]").last
        fill(roller, **setup)
        fill(roller, **{name: 7 for name in ("score", "faces") if field(roller, name).count()})
        settle(sender)
        link = copied(sender, button(roller, "Copy link"))
        assert not {"score", "faces"} & dict(parse_qsl(urlsplit(link).query)).keys()
        assert "*" not in link

        opened = receiver.turn_to(link.removeprefix(receiver.url)).page.locator(f"#{roller.get_attribute('id')}")
        for name, text in setup.items():
            expect(field(opened, name), link).to_have_value(text)
        expect(opened.get_by_role("alert")).to_have_count(0)


def test_a_headings_link_is_copied_without_the_call_even_with_no_clipboard_api(reader):
    page = reader.open(CALL, wait=False).page
    expect(called(reader).get_by_text("Bend the bars")).to_be_visible()
    anchor = page.get_by_role("link", name="Copy link to Help")
    assert copied(reader, anchor) == reader.url + "rolls/hard-checks/#help"
    expect(page).to_have_url(reader.url + CALL)

    # As on plain http.
    page.evaluate("Object.defineProperty(navigator, 'clipboard', { value: undefined, configurable: true })")
    copy = button(called(reader), "Copy link")
    copy.click()
    expect(copy).to_be_focused()
    page.evaluate("delete navigator.clipboard")
    assert reader.clipboard() == reader.url + CALL


def test_a_waiting_tap_does_not_roll_the_link_that_is_opened_next(reader):
    with python_held_up(reader):
        check = reader.open("rolls/checks/", wait=False).widget("check")
        check.locator("[type=submit]").click()
        reader.page.get_by_role("link", name="Now try it yourself").click()
    settle(reader)
    expect(check).to_contain_text("Jump the pit")
    assert "log" not in reader.stored()


def test_a_link_that_names_its_roll_shows_nothing_of_the_example_even_before_python(reader):
    check = reader.page.locator("#help ~ pyrules-widget[kind=check]").first
    with python_held_up(reader):
        reader.open("rolls/hard-checks/?against=strength&helpers=2#help", wait=False)
        expect(field(check, "need")).to_have_value("1")
        expect(check).not_to_contain_text("pillar")
    expect(check).to_contain_text("Strength check")
    expect(field(check, "need")).to_have_value("1")
