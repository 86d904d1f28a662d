"""Samples of what released versions stored. Add samples for a new version; never edit these."""

import json
from pathlib import Path

import pytest

from pyrules import Character, read_characters
from pyrules.formats import drafts
from pyrules.widgets.core.store import DRAFT, Store


def sample(name):
    return (Path(__file__).parents[1] / "stored" / name).read_text(encoding="utf-8")


@pytest.fixture
def zoe(rules):
    scores = dict(zip(rules.sheet_order, (8, 17, 14, 12, 9, 16), strict=True))
    halves = {"reason": 18, "knowledge": 16, "aim": 10, "balance": 14}
    return Character(rules, "Zoë <b>龍</b>", scores, halves, fatigue=2, id="c41d88e205")


@pytest.fixture
def store(rules):
    return Store(rules, json.loads(sample("browser-v1.json")))


def test_a_character_file(rules, brakka):
    assert read_characters(rules, sample("character-v1.json")) == [brakka]


def test_a_backup(rules, brakka, zoe):
    assert read_characters(rules, sample("backup-v1.json")) == [brakka, zoe]


def test_a_link(rules, zoe):
    assert read_characters(rules, sample("link-v1.txt")) == [zoe]


def test_the_browsers_characters(store, brakka, zoe):
    assert (store.active, store.own.all(), store.party.all()) == (brakka, [brakka], [zoe])


def test_the_browsers_draft(rules, store):
    opened = drafts.read(rules, store.records[DRAFT])
    assert (opened.step, opened.rolled.rerolls, opened.rolled.swaps_left) == ("split", 2, 0)
    assert list(opened.character().scores.values()) == [17, 10, 7, 9, 12, 8]
    assert opened.character().subabilities == {"stamina": 15, "muscle": 19}
    assert [die.face for die in opened.rolled.throws["strength"].dice] == [6, 6, 5]
