"""Taking characters in: who is already here, the preview, and storing them."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple

import htpy as h

from pyrules.errors import RulesError
from pyrules.explain import Verdict
from pyrules.fields import Field
from pyrules.formats import files, read_characters
from pyrules.game.characters import UNNAMED, Character
from pyrules.rules import Rules
from pyrules.summaries import differences
from pyrules.widgets.core.effects import Effects
from pyrules.widgets.core.store import CHARACTERS, Roster
from pyrules.widgets.core.values import Action, Value
from pyrules.widgets.core.widget import AnyWidget
from pyrules.widgets.parts import buttons, sharing
from pyrules.wording import counted, listing, quoted, sentence_case

ASKING = "Is this right? Nothing is stored until you say so."
MOST_NAMES_LISTED = 4
PASTED = Field(
    "text",
    "Scores, a link or a backup",
    "characters to read",
    read_characters,
    shared=False,
    optional=True,
    checked_on_tap=True,
)


class Importing(Value):
    # The characters in the preview, as a backup's text.
    incoming: str = ""
    # The id of the one character who has just been stored, whose backup is on offer.
    added: str = ""

    def characters(self, rules: Rules) -> list[Character]:
        return files.read(rules, self.incoming) if self.incoming else []


class Read(Action):
    pass


class Accept(Action):
    # Keep those who are already here as they are, and add second copies.
    as_copies: bool = False


class Decline(Action):
    pass


class Arrival(NamedTuple):
    """A character as they will be stored, and the stored one that they replace, if any."""

    character: Character
    replaces: Character | None


def arrivals(roster: Roster, incoming: Sequence[Character]) -> list[Arrival]:
    """A stored character is recognised by their id or, failing that, by their name."""
    incoming = _without_repeats(incoming)
    ids = {each.id for each in incoming}
    unclaimed, found = [each for each in roster.all() if each.id not in ids], []
    for character in incoming:
        stored = roster.find(character.id)
        if stored is None and (stored := _namesake(character, unclaimed)):
            unclaimed.remove(stored)
        found.append(Arrival(_updated(stored, character) if stored else character, stored))
    return found


def _same_name(one: Character, other: Character) -> bool:
    return one.name.casefold() == other.name.casefold() and (one.name != UNNAMED or one.scores == other.scores)


def _without_repeats(incoming: Sequence[Character]) -> list[Character]:
    """The later of two copies wins, but a link or a file beats typed scores."""
    with_ids = {each.id: each for each in incoming if each.id}
    kept: dict[object, Character] = {}
    for each in incoming:
        if each.id or not any(_same_name(each, other) for other in with_ids.values()):
            kept[each.id or (each.name.casefold(), *each.scores.values())] = each
    return list(kept.values())


def _namesake(character: Character, stored: Sequence[Character]) -> Character | None:
    namesakes = [each for each in stored if _same_name(each, character)]
    likeliest = [each for each in namesakes if each.scores == character.scores][:1] or namesakes
    if len(likeliest) > 1:
        raise RulesError(
            f"{len(likeliest)} characters here are called {quoted(character.name)}. Rename or remove one first."
        )
    return likeliest[0] if likeliest else None


def _updated(stored: Character, arriving: Character) -> Character:
    return arriving.with_notes_of(stored) if arriving.id else _retyped(stored, arriving)


def _retyped(stored: Character, typed: Character) -> Character:
    """Typed text holds only part of a character, so whatever it leaves out is kept."""
    blank = Character(typed.rules, "", typed.scores)
    for trait, score in (*typed.scores.items(), *typed.subabilities.items()):
        stored = stored.with_score(trait, score)
    names = [each.name for each in fields(typed) if each.init and each.name != "subabilities"]
    given: dict[str, Any] = {
        name: getattr(typed, name) for name in names if getattr(typed, name) != getattr(blank, name)
    }
    return replace(stored, **given)


def preview(widget: AnyWidget, found: Sequence[Arrival], add: str) -> h.Node:
    """Stores nothing. `add` is the main button's label when all are new. The widget answers `Accept` and `Decline`."""

    def entry(character: Character, stored: Character | None) -> h.Node:
        here = ("; ".join(differences(stored, character)) or "nothing changes") if stored else ""
        return h.li[
            h.strong[character.name],
            h.span[sharing.summary(character)],
            here and h.em[f"Already here. {sentence_case(here)}."],
        ]

    known = sum(each.replaces is not None for each in found)
    update = "Update what is here" + (f", and add {len(found) - known}" if known < len(found) else "")
    # A player may want a second copy to try things on. A party never has anyone twice.
    may_copy = known and CHARACTERS in widget.follows
    return [
        h.ul(".pr-list")[[entry(*each) for each in found]],
        buttons.submit(widget, update if known else add, Accept()),
        buttons.row(
            buttons.button(widget, "Keep both, as a copy", Accept(as_copies=True)) if may_copy else None,
            buttons.button(widget, "Not now", Decline()),
        ),
    ]


def accept(effects: Effects, roster: Roster, incoming: Sequence[Character], action: Accept) -> list[Character]:
    """Store them and say so. Returns them as they were stored."""
    found = [Arrival(each, None) for each in incoming] if action.as_copies else arrivals(roster, incoming)
    updated = []
    for character, stored in found:
        if stored:
            # It takes the link's id, by which the next link is recognised even after a change of name.
            takes_id = character.id != stored.id and roster.entry(character.id) is None
            if takes_id:
                effects.put(roster.prefix + stored.id, None)
            updated.append(character if takes_id else replace(character, id=stored.id))
            effects.save(roster, updated[-1])
    added = effects.add(roster, [character for character, stored in found if not stored])
    if roster.prefix == CHARACTERS and found and (len(found) == 1 or not effects.store.active):
        effects.activate([*updated, *added][0].id)
    told = [f"{_names(group)} {verb}." for verb, group in (("added", added), ("updated", updated)) if group]
    effects.show(Verdict("Added" if not updated else "Done" if added else "Updated", " ".join(told), good=True))
    effects.undo_label = "the update"
    return [*updated, *added]


def _names(characters: Sequence[Character]) -> str:
    few = len(characters) <= MOST_NAMES_LISTED
    return listing(each.name for each in characters) if few else counted(len(characters), "character")
