"""The DM's call for a roll, as a link and a QR code."""

import htpy as h

from pyrules.fields import AGAINST, BONUS, HELPERS, LABEL, NEED, THREAT, Field
from pyrules.reading import pick
from pyrules.widgets.core.effects import Effects
from pyrules.widgets.core.form import or_none
from pyrules.widgets.core.values import Action, Value
from pyrules.widgets.core.widget import Widget
from pyrules.widgets.parts import buttons, checks, controls, frame, sharing

# Each roll's subject, then its options.
ROLLS = {"check": (AGAINST, NEED, HELPERS, BONUS, LABEL), "save": (THREAT, BONUS, LABEL)}
ROLL = Field(
    "roll",
    "Roll",
    "check or save",
    lambda _, text: pick(text, {name: name for name in ROLLS}, "a roll"),
    default="check",
)


class Call(Value):
    shown: bool = False


class ShowLink(Action):
    pass


class CallWidget(Widget[Call, ShowLink]):
    """Sets up a check or save, and makes the link and QR code that call for it."""

    fields = (ROLL, AGAINST, THREAT, NEED, HELPERS, BONUS, LABEL)
    advice_without_python = "Meanwhile, say it aloud: name the ability, and ask for a d20 at or under it."

    def address(self) -> str:
        subject, *options = ROLLS[self.value(ROLL)]
        unusual = [field for field in options if str(self.value(field)) != field.default]
        values = {field.name: str(self.value(field)) for field in (subject, *unusual)}
        return checks.call_address(self.request.root, values)

    def update(self, action: ShowLink, effects: Effects) -> Call:
        self.address()
        effects.announce("The link and its QR code are ready.")
        return Call(shown=True)

    def shared_link(self, address: str) -> h.Node:
        return h.div(".pr-backup.pr-reveal")[
            sharing.qr_code(address),
            h.p(".pr-address")[h.a(href=address, data_call=True)[address]],
            buttons.row(buttons.copy(self, "call", "Copy link", address)),
        ]

    def view(self) -> h.Node:
        address = or_none(self.address) if self.state.shown else None
        is_save, warning = self.valid(ROLL) == "save", None
        if is_save:
            subject = [controls.select(self, THREAT, controls.threat_options(self.rules), wide=True)]
        else:
            subject = [controls.select(self, AGAINST, controls.trait_options(self.rules))]
            subject += [controls.stepper(self, NEED), controls.stepper(self, HELPERS)]
            warning = checks.link_warning(self.rules, self.valid(AGAINST), self.valid(NEED), self.valid(HELPERS))
        return frame.card(
            self,
            "Call for a roll",
            "Each player who opens it rolls against their own score.",
            controls.grid(
                controls.select(self, ROLL, (("", controls.choices(ROLLS)),), wide=is_save),
                *subject,
                controls.stepper(self, BONUS),
                controls.text(self, LABEL, hint="Jump the pit", wide=False),
            ),
            warning,
            buttons.submit(self, "Get the link and QR code", ShowLink()),
            frame.foot(self),
            self.shared_link(address) if address else None,
        )
