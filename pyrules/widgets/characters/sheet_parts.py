"""The drawing of a character sheet. With no character it is blank, to be printed and filled in by hand."""

import htpy as h

from pyrules import explain
from pyrules.game.characters import HARMS, Character
from pyrules.game.checks import check, save
from pyrules.game.modifier_rolls import PURPOSES, modifier_roll
from pyrules.rules import Rules
from pyrules.widgets.core.values import Action
from pyrules.widgets.parts import buttons, results
from pyrules.widgets.parts.caching import cached
from pyrules.wording import dice_count, percent, sentence_case, signed

ATTACKS = [name for name, purpose in PURPOSES.items() if purpose.attack]


class RollCheck(Action):
    trait: str


class RollSave(Action):
    threat: str


class RollAttack(Action):
    purpose: str


class Harm(Action):
    """`kind` is one of HARMS. A negative amount heals."""

    kind: str
    amount: int


def _filled(*content: h.Node) -> h.Element:
    """A value that a blank print leaves out."""
    return h.span(".pr-fill.pr-live")[content]


def _tap(widget: str, label: h.Node, action: Action, look: str, enabled: bool) -> h.Node:
    return buttons.button_in(widget, label, action, look, aria_disabled=None if enabled else "true")


@cached
def _tile(widget: str, rules: Rules, ability: str, scores: tuple[tuple[int, int], ...]) -> h.Node:
    """`scores` are the current and full values of the ability and its halves, or nothing on a blank sheet."""

    def value(trait: str, place: int) -> h.Node:
        if not scores:
            return _filled()
        current, full = scores[place]
        dice = check(rules, trait, current).own_dice
        return _filled(
            h.strong(class_="pr-lowered" if current < full else None)[current],
            h.small[f" of {full}"] if current < full else None,
            h.small[f" · {dice_count(dice)}"] if dice > 1 else None,
        )

    modifier = _filled(results.unseen(" modifier "), signed(rules.modifier(scores[0][0]))) if scores else _filled()
    head: h.Node = [h.span(class_=f"pr-emblem pr-{ability}")[ability.title()], " ", value(ability, 0), h.b[modifier]]
    halves = enumerate(rules.halves[ability] if rules.subabilities else (), 1)
    return h.div(".pr-tile")[
        _tap(widget, head, RollCheck(ability), ".pr-ability", bool(scores)),
        [
            _tap(widget, [half.title(), " ", value(half, n)], RollCheck(half), ".pr-half", bool(scores))
            for n, half in halves
        ],
    ]


def tiles(widget: str, rules: Rules, character: Character | None) -> h.Node:
    def scores(ability: str) -> tuple[tuple[int, int], ...]:
        traits = (ability, *rules.halves[ability])
        return tuple((character.current(trait), character.full(trait)) for trait in traits) if character else ()

    return h.div(".pr-tiles")[[_tile(widget, rules, ability, scores(ability)) for ability in rules.sheet_order]]


def harm(widget: str, character: Character | None) -> h.Node:
    """Wounds are shown as what is left, and fatigue as what has been taken."""

    def stepper(name: str, label: str, minus: tuple[int, str, str], plus: tuple[int, str, str]) -> h.Node:
        taken, most = (getattr(character, name), character.full(HARMS[name])) if character else (0, 0)

        def step(sign: str, by: int, word: str, says: str) -> h.Node:
            blocked = None if 0 <= taken + by <= most else "true"
            return buttons.button_in(
                widget, [sign, h.small[word]], Harm(name, by), ".pr-big", aria_label=says, aria_disabled=blocked
            )

        shown = (
            _filled(h.strong[most - taken if minus[0] > 0 else taken], h.small[f" of {most}"])
            if character
            else _filled()
        )
        return h.div(".pr-field")[h.span[label], h.div(".pr-stepper")[step("−", *minus), shown, step("+", *plus)]]

    spent = [ability.title() for ability in HARMS.values() if character and not character.current(ability)]
    return [
        h.div(".pr-grid.pr-harm")[
            stepper("wounds_lost", "Wounds left", (1, "hurt", "Lose a wound: hurt"), (-1, "heal", "Heal a wound")),
            stepper("fatigue", "Fatigue", (-1, "rest", "Recover 1 fatigue: rest"), (1, "tire", "Take 1 fatigue: tire")),
        ],
        [h.p(".pr-error.pr-fill")[f"{ability} is at 0. What happens now is the DM's call."] for ability in spent],
    ]


@cached
def _save_row(widget: str, rules: Rules, ability: str, score: int | None) -> h.Node:
    return [
        _tap(
            widget,
            [
                sentence_case(threat),
                " ",
                _filled(None if score is None else percent(save(rules, threat, score).chance)),
                [[" ", h.small[name]] for name in rules.other_names(threat)[:1]],
            ],
            RollSave(threat),
            ".pr-chip",
            score is not None,
        )
        for threat in rules.threats_to(ability)
    ]


def saves(widget: str, rules: Rules, character: Character | None) -> h.Node:
    scores = {name: character.current(name) if character else None for name in rules.sheet_order}
    rows = [_save_row(widget, rules, name, score) for name, score in scores.items()]
    return [h.p(".pr-heading")["Save against"], h.div(".pr-chips")[rows]]


def modifier_of(rules: Rules, character: Character, purpose: str) -> int:
    scores = map(character.current, PURPOSES[purpose].abilities)
    return modifier_roll(rules, purpose, *scores, notation="" if PURPOSES[purpose].attack else "1").modifier


def derived(widget: str, rules: Rules, character: Character | None) -> h.Node:
    def modifier(purpose: str) -> str:
        return signed(modifier_of(rules, character, purpose)) if character else ""

    charisma = rules.row(character.current("charisma")) if character else None
    values = {
        "Melee and thrown damage": modifier("damage"),
        "Armor class": explain.armor_class(character.modifier("dexterity")) if character else "",
        "Initiative": modifier("initiative"),
        "Hit points a level": modifier("hit-points"),
        "Literacy": rules.row(character.current("intelligence")).literacy if character else "",
        "Reactions": modifier("reaction"),
        "Most retainers": str(charisma.retainers) if charisma else "",
        "Their morale": str(charisma.morale) if charisma else "",
    }
    attacks = [
        _tap(widget, [name.title(), " ", _filled(modifier(name))], RollAttack(name), ".pr-chip", character is not None)
        for name in ATTACKS
    ]
    return [
        h.p(".pr-heading")["Attack"],
        h.div(".pr-chips")[attacks],
        h.p(".pr-heading")["What else your scores give you"],
        h.dl(".pr-facts")[[h.div[h.dt[name], h.dd[_filled(value)]] for name, value in values.items()]],
    ]
