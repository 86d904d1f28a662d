"""The dice tray."""

import htpy as h

from pyrules import explain
from pyrules.dice import rolling
from pyrules.dice.expressions import Term
from pyrules.dice.odds import TOO_SLOW, affordable, term_odds
from pyrules.fields import DICE, FACES, LABEL, Number
from pyrules.reading import Span
from pyrules.widgets.core.effects import Effects
from pyrules.widgets.core.values import Action
from pyrules.widgets.core.widget import NoState, Roll, Widget
from pyrules.widgets.parts import buttons, charts, controls, drawings, frame, late, results
from pyrules.widgets.parts.caching import cached
from pyrules.wording import number, percent, sentence_case

COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)
TOTAL = Number(
    "total",
    "Chance of a total",
    "the total for “at least” and “at most”",
    Span(-(10**9), 10**9),
    optional=True,
    shapes_the_roll=False,
)


class RollOneDie(Action):
    sides: int


class DiceWidget(Widget[NoState, Roll | RollOneDie]):
    """Rolls any dice notation, and charts its exact odds."""

    fields = (DICE, TOTAL, LABEL, FACES)
    subject = DICE
    advice_without_python = "Meanwhile, roll real dice and add them up: 2d6+1 is two six-sided dice, plus 1."

    def update(self, action: Roll | RollOneDie, effects: Effects) -> NoState:
        if isinstance(action, RollOneDie):
            effects.fill(DICE, f"1d{action.sides}")
            expression = DICE.read(self.rules, f"1d{action.sides}")
            # The label of a link or an example was for other dice.
            label = LABEL.read(self.rules, self.typed.get(LABEL.name, ""))
            effects.fill(LABEL, label)
        else:
            expression = self.value(DICE)
            label = expression.label or self.value(LABEL)
        with effects.rolling(self.value(FACES), expression.dice_count) as dice:
            rolled = rolling.roll_expression(expression, dice)
        verdict = explain.roll_verdict(rolled)
        effects.show(verdict, _picture(rolled))
        effects.log(f"{label}: {verdict}" if label else str(verdict))
        return self.state

    def odds(self) -> h.Node:
        expression = self.valid(DICE)
        if expression is None:
            return h.p(".pr-note")["The odds appear here."]
        if not affordable(expression.term):
            return h.p(".pr-note")[TOO_SLOW]
        return late.with_package("icepool", lambda: _odds(expression.term, self.valid(TOTAL)), "Working out the odds…")

    def view(self) -> h.Node:
        expression = self.valid(DICE)
        own_dice = controls.faces(self, drawings.sides_of(expression.term) * expression.repeats if expression else [])
        return frame.card(
            self,
            (expression and expression.label) or self.title("Dice tray"),
            None,
            _common_dice(self.id),
            controls.grid(controls.text(self, DICE, "Or type your dice", hint="2d6+1")),
            h.p(".pr-note.pr-live")[f"Read as: {explain.reading(expression)}." if expression else "Not read yet."],
            buttons.submit(self, "Roll", Roll()),
            frame.foot(self, link=frame.link_here(self)),
            h.div(".pr-plot.pr-live")[self.odds()],
            controls.grid(controls.text(self, TOTAL, "Chance of a total: type one", hint="7", enter=False)),
            controls.fold(
                self,
                "more",
                "More: label, my own dice",
                (LABEL, FACES),
                controls.grid(controls.text(self, LABEL), own_dice),
            ),
        )

    def inline_view(self) -> h.Node:
        return frame.inline_button(self, self.text(DICE).partition("#")[0].strip(), Roll())


def _picture(rolled: rolling.Roll) -> h.Node:
    if len(rolled.throws) == 1:
        return drawings.tray(drawings.thrown(rolled.throws[0].dice))
    rows = (h.li[drawings.thrown(each.dice), h.strong[number(each.total)]] for each in rolled.throws)
    return h.ol(".pr-throws", aria_hidden="true")[rows]


@cached
def _common_dice(owner: str) -> h.Node:
    def die(sides: int) -> h.Node:
        label = [drawings.die(sides, ""), f"d{sides}"]
        return buttons.button_in(owner, label, RollOneDie(sides), aria_label=f"Roll a d{sides}")

    return h.div(".pr-rack")[map(die, COMMON_DICE)]


@cached
def _odds(term: Term, total: int | None) -> h.Node:
    odds = term_odds(term)
    total = round(odds.mean) if total is None else total
    chances = {"at least": odds.at_least(total), "at most": odds.at_most(total)}
    facts = {sentence_case(f"{side} {number(total)}"): percent(chance) for side, chance in chances.items()}
    return [charts.distribution(odds, total), results.facts(facts.items())]
