import re
from dataclasses import replace

import pytest

from pyrules import RulesError, read_characters
from pyrules.formats import links

SITE = "https://example.org/2026/handbook/"


@pytest.fixture
def link(brakka):
    return SITE + links.write(brakka)


def test_a_link_is_short_and_has_nothing_for_a_chat_to_format(odo):
    assert re.fullmatch(r"characters/sheet/#character-2-[a-z2-7]{1,500}", links.write(odo))


@pytest.mark.parametrize("name", ["勇者", "محمد", "हिन्दी", "👩‍🚀 Zoë", "<script>alert(1)</script>", "龍" * 80])
def test_names_in_any_script_or_full_of_html_stay_text(rules, brakka, name):
    [character] = read_characters(rules, SITE + links.write(replace(brakka, name=name)))
    assert character.name == name


def test_a_link_ignores_the_sheet_order(house_rules, brakka, link):
    rules = house_rules('characters.sheet_order = ["cha", "con", "dex", "wis", "int", "str"]')
    assert read_characters(rules, link) == [brakka]


@pytest.mark.parametrize(
    "message", ["<{}>", "Here she is: {}.", "[Brakka]({})", "_{}_", "[12:03] Bob: {}", "Mine\n{}\nthanks!"]
)
def test_a_link_inside_a_message(rules, brakka, link, message):
    assert read_characters(rules, message.format(link)) == [brakka]


def test_links_and_typed_scores_together(rules, link):
    party = read_characters(rules, f"{link} {link.upper()}\nMira 8 17 14 12 9 16\n{link}")
    assert [member.name for member in party] == ["Brakka", "Brakka", "Mira", "Brakka"]


def test_a_link_cut_off_at_any_length_is_refused(rules, link):
    for length in range(len(link)):
        with pytest.raises(RulesError, match="cut off" if length > link.index("#") else None):
            read_characters(rules, link[:length])


def test_a_changed_letter_is_refused(rules, link):
    # The last letter holds padding bits, so not every change to it changes the character.
    for place in range(link.rindex("-") + 1, len(link) - 1):
        with pytest.raises(RulesError, match="damaged"):
            read_characters(rules, link[:place] + "ab"[link[place] == "a"] + link[place + 1 :])


def test_a_newer_version_is_named(rules, link):
    with pytest.raises(RulesError, match="newer handbook, in format version 3"):
        read_characters(rules, link.replace("#character-2-", "#character-3-"))
