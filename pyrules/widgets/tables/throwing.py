"""What every widget that rolls a table shares: its fields, and rolling with the result shown and logged."""

from collections.abc import Iterator, Mapping

import htpy as h

from pyrules import explain
from pyrules.dice.expressions import Term, pools
from pyrules.explain import Verdict
from pyrules.fields import FACES, Number
from pyrules.tables import describing
from pyrules.tables.own_dice import real_first
from pyrules.tables.rolling import FindTable, Result, Rolled, no_tables, roll_table
from pyrules.tables.table import BONUSES, Table
from pyrules.widgets.core.effects import Effects
from pyrules.widgets.core.values import Action
from pyrules.widgets.core.widget import AnyWidget
from pyrules.widgets.parts import controls
from pyrules.widgets.tables import drawing
from pyrules.wording import listing, number, sentence_case, signed

BONUS = Number("bonus", "Bonus", "added to the roll", BONUSES, default="0")


class RollTable(Action):
    """With `separately`, each result column gets a roll of its own."""

    separately: bool = False


def roll_and_show(
    widget: AnyWidget,
    effects: Effects,
    table: Table,
    find: FindTable = no_tables,
    *,
    separately: bool = False,
    modifiers: Mapping[str, int] | None = None,
    who: str = "",
) -> Result:
    """`modifiers` are by ability, and `who` is the roller's name in the log. The widget has BONUS and FACES."""
    bonus, faces, known = widget.value(BONUS), widget.value(FACES), modifiers or {}
    with real_first(table, faces, effects.dice, separately=separately) as dice:
        result = roll_table(
            table,
            dice,
            bonus=bonus,
            separately=separately,
            find=find,
            modifier=lambda each: known.get(each.ability(widget.rules) or "", 0),
        )
    abilities = dict.fromkeys(each.table.ability(widget.rules) for each in _all_rolls(result.rolls))
    reason = _sum(result.rolls, bonus, table.ability(widget.rules), known)
    if unknown := [ability.title() for ability in abilities if ability and ability not in known]:
        reason += f" No modifier was added for {listing(unknown)}."
    verdict = Verdict(f"Rolled {listing(number(each.total) for each in result.rolls)}", reason)
    effects.show(verdict, drawing.result(widget.request.root, result))
    line = describing.one_line(result)
    if faces:
        effects.fill(FACES, "")
        line += " (real dice)" if len(faces) == len(result.faces) else f" (real dice: {', '.join(map(str, faces))})"
    effects.log(f"{who} · {line}" if who else line)
    return result


def own_modifiers(widget: AnyWidget) -> dict[str, int]:
    """Those of the reader's character, if they have one."""
    rules, character = widget.rules, widget.store.active
    return (
        {trait: rules.modifier(character.current(rules.trait(trait))) for trait in rules.parents} if character else {}
    )


def _all_rolls(rolls: tuple[Rolled, ...]) -> Iterator[Rolled]:
    for rolled in rolls:
        yield rolled
        yield from _all_rolls(rolled.linked)


def _sum(rolls: tuple[Rolled, ...], bonus: int, ability: str | None, known: Mapping[str, int]) -> str:
    first = rolls[0]
    if len(rolls) > 1:
        parts = [f"one {first.table.dice} for each column"]
    else:
        parts = [f"the {first.table.dice} showed {explain.throw_faces(first.throw)}"]
    parts += [f"{signed(known[ability])} for {ability.title()}"] if ability and ability in known else []
    parts += [f"{signed(bonus)} bonus"] if bonus else []
    beyond = any(not any(span.holds(each.total) for span in each.row.totals) for each in rolls)
    return sentence_case(", ".join(parts)) + "." + " No row has that total, so the one beside it is used." * beyond


def options(widget: AnyWidget, term: Term | None, summary: str, *more: h.Node) -> h.Node:
    """The fold with the bonus and the box for real dice."""
    sides = [pool.real_sides for pool in pools(term or 0) for _ in range(pool.size * pool.digits)]
    boxes = controls.grid(controls.stepper(widget, BONUS), controls.faces(widget, sides))
    return controls.fold(widget, "more", summary, (BONUS, FACES), boxes, more)


def button_label(widget: AnyWidget, dice: str) -> str:
    """A bonus is folded away, so the button says that there is one."""
    bonus = widget.valid(BONUS)
    return f"Roll {dice} {signed(bonus)}" if bonus else f"Roll {dice}"
