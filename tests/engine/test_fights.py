import pickle
from dataclasses import replace

import pytest

from pyrules import RealDice, RulesError
from pyrules.formats import fights
from pyrules.formats.fights import StoredFight
from pyrules.game.fights import MOST_FOES, Fight


@pytest.fixture
def party(brakka, odo):
    return [brakka, odo]


@pytest.fixture
def fight(party):
    """Odo has +1 for Dexterity 13, and Brakka nothing."""
    foes = Fight().with_foe("Rat", 3, None, None).with_foe("rat", None, 5, None)
    return foes.with_initiative(party, "1d6", RealDice([2, 3, 4, 6]))[0]


def turns(fight, party, *steps):
    seen = []
    for by in steps:
        fight = fight.stepped(party, by)
        seen.append((fight.round, fight.acting(party).name))
    return seen


def test_the_highest_goes_first_and_a_tie_goes_to_the_party(fight, party):
    assert [each.name for each in fight.order(party)] == ["rat 2", "Odo", "Rat", "Brakka"]
    assert (fight.round, fight.acting(party).name) == (1, "rat 2")


def test_steps_go_round_and_come_back_but_not_before_the_start(fight, party):
    assert turns(fight, party, 1, 1, 1, 1, -1) == [(1, "Odo"), (1, "Rat"), (1, "Brakka"), (2, "rat 2"), (1, "Brakka")]
    assert fight.stepped(party, -1) == fight


def test_a_foe_who_is_down_is_passed_over_but_a_character_is_not(fight, party, odo):
    party[1] = odo.harmed(hit_points_lost=99)
    fight = fight.with_changed(fight.foes[0].harmed(99))
    assert (fight.foes[0].current_hit_points, turns(fight, party, 1, 1)) == (0, [(1, "Odo"), (1, "Brakka")])


def test_removing_the_foe_who_is_acting_moves_play_on(fight, party):
    assert fight.without(party, fight.foes[1]).acting(party).name == "Odo"


def test_rolling_again_keeps_the_round_and_a_latecomer_goes_last(fight, party, odo):
    later = replace(fight, round=3).with_initiative(party, "1d6", RealDice([6, 1, 1, 1]))[0]
    assert (later.round, later.acting(party).name) == (3, "Brakka")
    assert later.order([replace(odo, id="new", name="Al"), *party])[-1].name == "Al"


def test_there_is_a_limit_on_foes():
    fight = Fight()
    for _ in range(MOST_FOES):
        fight = fight.with_foe("Rat", None, None, None)
    assert fight.foes[-1].name == f"Rat {MOST_FOES}"
    with pytest.raises(RulesError, match="at most"):
        fight.with_foe("Rat", None, None, None)


def test_a_fight_is_a_value_and_is_stored_whole(fight):
    assert {pickle.loads(pickle.dumps(fight))} == {fight}
    assert fights.read(StoredFight(fight, "1d6").write()) == (fight, "1d6")
