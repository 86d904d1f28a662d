"""The DM's list of the players' characters."""

from typing import assert_never

import htpy as h

from pyrules.fields import Field
from pyrules.game.characters import Character
from pyrules.game.checks import ability_save
from pyrules.rules import Rules
from pyrules.widgets.core.effects import Effects
from pyrules.widgets.core.store import DELETED, PARTY
from pyrules.widgets.core.values import Action
from pyrules.widgets.core.widget import Widget
from pyrules.widgets.parts import buttons, controls, frame, importing, records, results
from pyrules.widgets.parts.importing import PASTED, Accept, Decline, Importing, Read
from pyrules.widgets.parts.tables import table
from pyrules.wording import listing, percent


class Remove(Action):
    id: str


PartyAction = Read | Accept | Decline | Remove


class PartyWidget(Widget[Importing, PartyAction]):
    """The party's scores and saves in one table. It is kept apart from the DM's own characters."""

    fields = (PASTED,)
    follows = (PARTY, DELETED + PARTY)
    advice_without_python = "The saved party is untouched."

    def fields_under(self, rules: Rules) -> tuple[Field[object], ...]:
        return (PASTED, *self.state.name_fields.values())

    def update(self, action: PartyAction, effects: Effects) -> Importing:
        match action:
            case Read():
                return importing.start(effects, self.store.party, self.value(PASTED))
            case Accept():
                importing.accept(effects, self.store.party, importing.corrected(self, self.state), action)
                effects.fill(PASTED, "")
            case Decline():
                pass
            case Remove(identity):
                effects.undo_label = f"removing {effects.delete(self.store.party, identity).name}"
                effects.announce("Removed.")
            case _:
                assert_never(action)
        return Importing()

    def row(self, member: Character) -> list[h.Node]:
        def cell(ability: str) -> h.Node:
            score = member.current(ability)
            lowered = h.small[f"of {member.full(ability)} "] if score < member.full(ability) else None
            return [h.strong[score], " ", lowered, h.small[percent(ability_save(self.rules, ability, score).chance)]]

        remove = buttons.button(self, "×", Remove(member.id), ".pr-bare", aria_label=f"Remove {member.name}")
        halves = member.subabilities if self.rules.subabilities else {}
        splits = h.small[", ".join(f"{half.title()} {member.current(half)}" for half in halves)]
        return [h.div[h.span[member.name, " ", splits], remove], *map(cell, self.rules.sheet_order)]

    def view(self) -> h.Node:
        if self.state.incoming:
            return frame.card(
                self,
                "The party",
                importing.ASKING,
                importing.pasted_preview(self, self.store.party, self.state, "Add to the party"),
                frame.foot(self),
            )
        members, order = self.store.party.all(), self.rules.sheet_order
        headings = ["Name", *(h.abbr(title=ability.title())[ability[:3].upper()] for ability in order)]
        threats = {ability.title(): listing(self.rules.threats_to(ability)) or "nothing" for ability in order}
        nobody = f"Nobody yet. Paste backup links, or a name and six scores: {listing(map(str.title, order))}."
        roster = [
            table(headings, map(self.row, members), look="pr-roster pr-live"),
            controls.fold(self, "threats", "Which save is which?", (), results.facts(threats.items())),
        ]
        return frame.card(
            self,
            "The party",
            "Current scores, each with its chance to save." if members else nobody,
            records.damaged(self, self.store.party),
            roster if members else None,
            controls.grid(controls.lines(self, PASTED, "One link a line, or\nBrakka STR 15, INT 10, WIS 7, …")),
            buttons.submit(self, "Read it", Read()),
            frame.foot(self),
            records.deleted(self, self.store.party),
        )
