"""Samples of what version 2 stores. Add samples for a new version; never edit these."""

import json
from pathlib import Path

import pytest

from pyrules import read_characters


def sample(name):
    return (Path(__file__).parents[1] / "stored" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["character-v2.json", "link-v2.txt"])
def test_one_character(rules, odo, name):
    assert read_characters(rules, sample(name)) == [odo]


def test_a_backup(rules, odo, brakka):
    assert read_characters(rules, sample("backup-v2.json")) == [odo, brakka]


def test_the_browsers_records(rules, odo, brakka):
    records = json.loads(sample("browser-v2.json"))
    assert read_characters(rules, records[f"character:{records['active']}"]) == [odo]
    assert read_characters(rules, records[f"party:{brakka.id}"]) == [brakka]
