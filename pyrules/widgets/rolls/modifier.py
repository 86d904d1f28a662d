"""Rolls that add a modifier."""

from collections.abc import Mapping

import htpy as h

from pyrules.dice.odds import TOO_SLOW, affordable
from pyrules.errors import RulesError
from pyrules.fields import DICE, FACES, LABEL, SCORE, Field, Number
from pyrules.game.checks import D20
from pyrules.game.modifier_rolls import CRITICAL_CHANCE, PURPOSES, ModifierRoll, Purpose, modifier_roll, purpose_named
from pyrules.widgets.core.effects import Effects
from pyrules.widgets.core.form import or_none
from pyrules.widgets.core.widget import NoState, Roll
from pyrules.widgets.parts import buttons, charts, controls, drawings, frame, late, modifier_rolls, results
from pyrules.widgets.parts.caching import cached
from pyrules.widgets.rolls.roller import Roller
from pyrules.wording import listing, percent, signed

ROLL = Field("roll", "Roll", listing(PURPOSES, "or"), lambda _, text: purpose_named(text), default="melee")
SECOND_SCORE = Number("dexterity", "Score", "Dexterity, for a thrown attack", "score", default="10", shared=False)
_OPTIONS = (("", tuple((name, purpose.title) for name, purpose in PURPOSES.items())),)


class ModifierWidget(Roller[NoState, Roll]):
    """Rolls an attack, or dice of the player's choice plus the right modifier."""

    fields = (ROLL, SCORE, SECOND_SCORE, DICE, LABEL, FACES)
    subject = ROLL
    score_fields = (SCORE, SECOND_SCORE)
    advice_without_python = "Meanwhile, roll real dice and add your modifier. High is good."

    @property
    def purpose(self) -> Purpose:
        return PURPOSES[self.valid(ROLL) or ROLL.default]

    def score_traits(self) -> Mapping[Number, str]:
        return dict(zip(self.score_fields, self.purpose.abilities, strict=False))

    def shares(self, field: Field[object]) -> bool:
        return field.shared and not (field is DICE and self.purpose.attack)

    def scores(self) -> dict[str, int]:
        return {trait: self.value(field) for field, trait in self.score_traits().items()}

    def setup(self) -> ModifierRoll:
        name = self.value(ROLL)
        # What a link gave for its own roll is no mistake once the reader has chosen another.
        linked = {} if ROLL.name in self.typed else self.linked
        if SECOND_SCORE.name in linked and SECOND_SCORE not in self.traits:
            raise RulesError("Only a thrown attack takes “dexterity” from a link. Other rolls take “score”.")
        if self.purpose.attack:
            notation = linked.get(DICE.name, "")
        else:
            self.value(DICE)
            notation = self.text(DICE)
        return modifier_roll(self.rules, name, *self.scores().values(), notation=notation)

    def validate(self) -> object:
        return self.setup()

    def update(self, action: Roll, effects: Effects) -> NoState:
        setup = self.setup()
        heading = self.signed_by_reader(self.value(LABEL) or setup.base.label or setup.purpose.title)
        modifier_rolls.roll(effects, setup, self.value(FACES), heading, self.scores())
        return self.state

    def odds(self, setup: ModifierRoll | None) -> h.Node:
        if self.purpose.attack:
            totals = f"{setup.expression.totals}" if setup else "–"
            criticals = (
                f"A natural {D20} is a critical hit, a natural 1 a critical miss: {percent(CRITICAL_CHANCE)} each."
            )
            marks = "-" + "." * (D20 - 2) + "+"
            return [results.odds("High is good. Totals run from", totals, None, marks), h.p(".pr-note")[criticals]]
        if setup is None:
            plot: h.Node = h.p(".pr-note")["The odds appear here."]
        elif not affordable(setup.expression.term):
            plot = h.p(".pr-note")[TOO_SLOW]
        else:
            plot = late.with_package("icepool", lambda: _chart(setup), "Working out the odds…")
        return h.div(".pr-plot.pr-short.pr-live")[plot]

    def view(self) -> h.Node:
        purpose, setup, traits = self.purpose, or_none(self.setup), self.score_traits().items()
        notes = [self.whose(trait, field) for field, trait in traits]
        own_dice = controls.faces(self, drawings.sides_of(setup.base.term) if setup else [D20] * purpose.attack)
        return frame.card(
            self,
            self.title(purpose.title),
            " ".join([*notes, f"Modifier {signed(setup.modifier)}."] if setup else notes),
            controls.grid(
                controls.select(self, ROLL, _OPTIONS, wide=not purpose.attack or len(traits) > 1),
                *(controls.stepper(self, field, f"{trait.title()} score") for field, trait in traits),
                None if purpose.attack else controls.text(self, DICE, "Your dice", hint="1d6", wide=False),
            ),
            controls.fold(
                self,
                "more",
                "More: label, my own dice",
                (LABEL, FACES),
                controls.grid(controls.text(self, LABEL), own_dice),
            ),
            self.odds(setup),
            buttons.submit(self, ["Roll", h.span(".pr-detail")[f" {setup.expression}"] if setup else None], Roll()),
            frame.foot(self, link=frame.link_here(self)),
            self.back_to_own_score(),
        )


@cached
def _chart(setup: ModifierRoll) -> h.Node:
    return charts.distribution(setup.odds)
