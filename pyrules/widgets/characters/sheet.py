"""The character sheet."""

from dataclasses import replace
from functools import lru_cache
from typing import assert_never

import htpy as h

from pyrules import explain
from pyrules.errors import RulesError
from pyrules.explain import Verdict
from pyrules.fields import BONUS, FACES, NAME, Field, Number
from pyrules.formats import links
from pyrules.game.characters import HARMS, Character
from pyrules.game.checks import D20, Check, check, save
from pyrules.game.modifier_rolls import PURPOSES
from pyrules.game.sheet_rolls import character_roll
from pyrules.rules import Rules
from pyrules.widgets.characters import sheet_parts
from pyrules.widgets.characters.sheet_parts import Harm, RollAttack, RollCheck, RollSave
from pyrules.widgets.core.actions import Dismiss
from pyrules.widgets.core.effects import Effects
from pyrules.widgets.core.form import or_none
from pyrules.widgets.core.store import ACTIVE, CHARACTERS, DELETED
from pyrules.widgets.core.values import Action, Value
from pyrules.widgets.core.widget import Widget
from pyrules.widgets.parts import buttons, checks, controls, frame, importing, modifier_rolls, records, sharing
from pyrules.widgets.parts.importing import Accept, Decline

_PRINT_BLANK = h.button(".pr-button", type="button", data_print="blank")["Print blank"]


class Sheet(Value):
    backup_shown: bool = False


class Correct(Action):
    pass


class Delete(Action):
    id: str


class ToggleBackup(Action):
    pass


SheetAction = RollCheck | RollSave | RollAttack | Harm | Correct | Delete | ToggleBackup | Accept | Decline


@lru_cache(maxsize=4)
def _score_fields(rules: Rules) -> dict[str, Number]:
    traits = [trait for trait in rules.parents if rules.subabilities or trait in rules.halves]
    return {trait: Number(trait, trait.title(), "a corrected score", "score", optional=True) for trait in traits}


class SheetWidget(Widget[Sheet, SheetAction]):
    """The active character's sheet. It also previews a character link that points at its page."""

    follows = (ACTIVE, CHARACTERS, DELETED + CHARACTERS)
    takes_links = False
    opens_fragment = "#character-"
    advice_without_python = (
        "Your saved characters are untouched. Meanwhile, roll a real d20: at or under your score succeeds."
    )

    def fields_under(self, rules: Rules) -> tuple[Field[object], ...]:
        return (BONUS, FACES, NAME, *_score_fields(rules).values())

    def inputs(self) -> tuple[str, ...]:
        """A result names the score that it used, so nothing that is typed puts it out of date."""
        return (self.active_id, self.request.fragment)

    def catch_up(self, effects: Effects) -> Sheet:
        if self.switched_character:
            effects.reset(*self.fields)
        return self.state

    def suggested(self, field: Field[object]) -> str | None:
        if (character := self.store.active) is None:
            return None
        if field is NAME:
            return character.name
        return str(character.full(field.name)) if field.name in self.rules.parents else None

    @property
    def character(self) -> Character:
        if (character := self.store.active) is None:
            raise RulesError("Choose or make a character first.")
        return character

    def incoming(self) -> list[Character]:
        link = links.FRAGMENT.match(self.request.fragment)
        return [links.read(self.rules, link)] if link else []

    def arrivals(self) -> list[importing.Arrival]:
        incoming = self.incoming()
        return importing.arrivals(self.store.own, incoming) if incoming else []

    def validate(self) -> object:
        return self.arrivals()

    def update(self, action: SheetAction, effects: Effects) -> Sheet:
        match action:
            case RollCheck(trait):
                self.roll(effects, check(self.rules, trait, self.character.current(trait), bonus=self.value(BONUS)))
            case RollSave(threat):
                score = self.character.current(self.rules.threats[self.rules.threat(threat)])
                self.roll(effects, save(self.rules, threat, score, bonus=self.value(BONUS)))
            case RollAttack(purpose):
                self.attack(effects, purpose)
            case Harm(kind, amount):
                self.harm(effects, kind, amount)
            case Correct():
                self.correct(effects)
            case Delete(identity):
                name = effects.delete(self.store.own, identity).name
                effects.activate(None)
                effects.undo_label = "the delete"
                effects.announce(f"{name} is deleted.")
            case ToggleBackup():
                return Sheet(backup_shown=not self.state.backup_shown)
            case Accept():
                importing.accept(effects, self.store.own, self.incoming(), action)
                effects.reset(*self.fields)
                effects.drop_fragment = True
            case Decline():
                effects.drop_fragment = True
            case _:
                assert_never(action)
        return self.state

    def roll(self, effects: Effects, setup: Check) -> None:
        caption = f"{explain.check_title(setup)}: {explain.check_terms(setup)}."
        checks.roll(self.rules, effects, setup, self.value(FACES), who=self.character.name, caption=caption)
        effects.reset(BONUS)

    def attack(self, effects: Effects, purpose: str) -> None:
        if self.value(BONUS):
            raise RulesError("This bonus is for checks and saves. Set it to 0 to roll an attack.", BONUS.name)
        setup = character_roll(self.character, purpose)
        scores = {trait: self.character.current(trait) for trait in PURPOSES[purpose].abilities}
        heading = f"{self.character.name} · {setup.purpose.title}"
        modifier_rolls.roll(effects, setup, self.value(FACES), heading, scores, caption=True)

    def harm(self, effects: Effects, kind: str, amount: int) -> None:
        after, ability = self.character.harmed(**{kind: amount}), HARMS[kind]
        effects.save(self.store.own, after)
        effects.undo_label = f"the change to {ability.title()}"
        effects.announce(f"{ability.title()} is now {after.current(ability)} of {after.full(ability)}.")

    def correct(self, effects: Effects) -> None:
        """Only what was typed is changed, so that another tab's changes are kept."""
        character, fields = self.character, _score_fields(self.rules)
        if not self.typed.keys() & {NAME.name, *fields}:
            effects.show(Verdict("Nothing to change", "To roll, tap a score, a save or an attack."))
            return
        if NAME.name in self.typed:
            if not (name := self.value(NAME)):
                raise RulesError("A character needs a name.", NAME.name)
            character = replace(character, name=name)
        typed = {trait: self.value(field) for trait, field in fields.items() if trait in self.typed}
        for trait, score in typed.items():
            try:
                character = character.with_score(trait, score)
                pair = {half: typed[half] for half in self.rules.halves[self.rules.parents[trait]] if half in typed}
                if len(pair) > 1:
                    character = replace(character, subabilities={**character.subabilities, **pair})
            except RulesError as error:
                raise RulesError(str(error), trait) from None
        effects.save(self.store.own, character)
        effects.undo_label = "the correction"
        effects.reset(NAME, *fields.values())
        effects.show(Verdict("Changed", f"{character.name}: {sharing.summary(character)}.", good=True))

    def tools(self, character: Character) -> h.Node:
        fields = _score_fields(self.rules)
        ordered = sorted(fields, key=lambda trait: trait not in self.rules.halves)
        boxes = [controls.text(self, fields[trait], wide=False) for trait in ordered]
        bonus = controls.stepper(self, BONUS, "Check or save bonus", enter=False)
        rolling = controls.grid(
            bonus, controls.text(self, FACES, hint=controls.faces_hint([D20]), wide=False, enter=False)
        )
        return [
            controls.fold(self, "more", "Next roll: bonus, my own dice", (BONUS, FACES), rolling),
            controls.fold(
                self,
                "edit",
                "Rename, correct or delete",
                (NAME, *fields.values()),
                controls.grid(controls.text(self, NAME), *boxes),
                buttons.main_button(self.id, "Save changes", Correct()),
                buttons.row(buttons.button(self, f"Delete {character.name}", Delete(character.id))),
            ),
            buttons.row(
                buttons.button(self, "Back up", ToggleBackup(), aria_expanded=str(self.state.backup_shown).lower()),
                h.button(".pr-button", type="button", data_print="filled")["Print"],
                _PRINT_BLANK,
            ),
            sharing.backup(self, character) if self.state.backup_shown else None,
        ]

    def invitation(self) -> h.Node:
        if self.store.own.all():
            return "Choose one in the menu at the top of the page."
        make = h.a(href=f"{self.request.root}characters/create/")["Make a character"]
        return [make, ", or ", h.a(href="#import")["type one in"], "."]

    def view(self) -> h.Node:
        if found := or_none(self.arrivals):
            preview = importing.preview(self, found, "Save 1 character here")
            return frame.card(self, "A character from a link", importing.ASKING, preview, frame.foot(self))
        character, undo = self.store.active, buttons.row(frame.undo_button(self))
        return frame.card(
            self,
            character.name if character else "No character",
            "Tap any score to check against it." if character else self.invitation(),
            buttons.error(self.id, "", self.errors.get("", "")),
            None if character else [undo, records.deleted(self, self.store.own)],
            sheet_parts.tiles(self.id, self.rules, character),
            sheet_parts.harm(self.id, character),
            undo if character else None,
            sheet_parts.saves(self.id, self.rules, character),
            sheet_parts.derived(self.id, self.rules, character),
            [self.tools(character), records.deleted(self, self.store.own)] if character else buttons.row(_PRINT_BLANK),
            h.div(".pr-toast", id=f"{self.id}-toast")[
                frame.foot(self, undo=False), buttons.button(self, "Close", Dismiss())
            ],
        )
