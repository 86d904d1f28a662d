"""Rules, characters and results are values."""

import copy
import pickle
from dataclasses import replace

import pytest

import pyrules
from pyrules import RandomDice, load_rules

MAKERS = {
    "rules": lambda rules, odo: load_rules(),
    "character": lambda rules, odo: replace(odo, scores=dict(odo.scores), weapons=list(odo.weapons)),
    "check": lambda rules, odo: pyrules.check(rules, "muscle", 17).roll(RandomDice(1)),
    "contest": lambda rules, odo: pyrules.contest(rules, [12, 9]).play(RandomDice(1)),
    "scores": lambda rules, odo: pyrules.generate(load_rules(), RandomDice(1)).swap("str", "dex"),
    "roll": lambda rules, odo: pyrules.roll("2 times 4d6kh3", RandomDice(1)),
    "odds": lambda rules, odo: pyrules.odds("2d6"),
    "raised odds": lambda rules, odo: pyrules.modifier_roll(rules, "damage", 3, notation="1d4").odds,
    "modifier roll": lambda rules, odo: pyrules.modifier_roll(rules, "melee", 16).roll(RandomDice(1)),
    "morale": lambda rules, odo: pyrules.morale(rules, 9).roll(RandomDice(1)),
    "skill": lambda rules, odo: pyrules.skill(rules, "climb", in_six=2).roll(RandomDice(1)),
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_it_compares_hashes_copies_and_pickles(rules, odo, make):
    value = make(rules, odo)
    assert len({value, make(rules, odo), copy.deepcopy(value), pickle.loads(pickle.dumps(value))}) == 1


@pytest.mark.parametrize(
    "toml", ["characters.swaps = 2", "skills.search = 1", 'threats.charisma = ["luck", "negative energy"]']
)
def test_rules_that_differ_even_in_order_are_unequal(rules, house_rules, toml):
    assert house_rules(toml) != rules


def test_replacing_part_of_the_rules_makes_other_rules(rules):
    assert rules == replace(rules, swaps=1) != replace(rules, swaps=2)


def test_a_copy_is_as_frozen_as_the_original(odo):
    for mapping in (odo.skills, copy.deepcopy(odo).scores, pickle.loads(pickle.dumps(odo)).rules.threats):
        with pytest.raises(TypeError):
            mapping["strength"] = 25
        with pytest.raises(TypeError):
            mapping.clear()
