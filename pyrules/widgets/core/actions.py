"""Actions that every widget has."""

from typing import TypeAlias, assert_never

from pyrules.errors import RulesError
from pyrules.explain import Verdict
from pyrules.formats import files
from pyrules.widgets.core import undo
from pyrules.widgets.core.effects import Effects
from pyrules.widgets.core.store import CHARACTERS, DELETED
from pyrules.widgets.core.values import Action


class Dismiss(Action):
    """Clear the result."""


class Undo(Action):
    """Take back the last tap that overwrote or removed something."""


class ResetFields(Action):
    """Take back what was typed in these."""

    names: tuple[str, ...]


class DownloadRecord(Action):
    key: str
    file_name: str


class RemoveRecord(Action):
    key: str


class BringBack(Action):
    """`key` is among the recently deleted."""

    key: str


CoreAction: TypeAlias = Dismiss | Undo | ResetFields | DownloadRecord | RemoveRecord | BringBack


def perform(action: CoreAction, effects: Effects, last: undo.UndoStep | None) -> None:
    match action:
        case Dismiss():
            pass
        case Undo():
            _undo(effects, last)
        case ResetFields(names):
            effects.typed = {name: text for name, text in effects.typed.items() if name not in names}
        case DownloadRecord(key, file_name):
            effects.download = file_name, _record(effects, key)
        case RemoveRecord(key):
            _record(effects, key)
            effects.put(key, None)
            effects.undo_label = "the removal"
            effects.announce("Removed.")
        case BringBack(key):
            _bring_back(effects, key)
        case _:
            assert_never(action)


def _record(effects: Effects, key: str) -> str:
    if (text := effects.store.records.get(key)) is None:
        raise RulesError("That is no longer here.")
    return text


def _undo(effects: Effects, last: undo.UndoStep | None) -> None:
    if last is None:
        raise RulesError("There is nothing left to undo.")
    for key, text in undo.reverse(last, effects.store).items():
        effects.put(key, text, loses_nothing=True)
    if max(len(roster.ids()) for roster in (effects.store.own, effects.store.party)) > files.MOST_CHARACTERS:
        raise RulesError(f"This device holds {files.MOST_CHARACTERS} characters at most. Delete some first.")
    effects.show(Verdict("Undone", f"Everything is as it was before {last.label}.", good=True))


def _bring_back(effects: Effects, key: str) -> None:
    roster = effects.store.roster(key.removeprefix(DELETED))
    if roster is None or (character := roster.deleted().get(key)) is None:
        raise RulesError("That character is no longer among the deleted.")
    if present := roster.find(character.id):
        raise RulesError(f"{present.name} is here already. Delete them first, to bring back this older copy.")
    (restored,) = effects.add(roster, [character])
    effects.put(key, None, loses_nothing=True)
    if roster.prefix == CHARACTERS:
        effects.activate(restored.id)
    effects.show(Verdict("Restored", f"{restored.name} is back.", good=True))
