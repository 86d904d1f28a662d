"""Taking back a tap's writes, without losing what has been written since, such as by another tab."""

import json
from collections.abc import Mapping
from typing import Any

from pyrules.errors import RulesError
from pyrules.formats import files
from pyrules.widgets.core.store import ACTIVE, FIGHT, Store
from pyrules.widgets.core.values import Value

MOST_STEPS = 30
CHANGED_SINCE = "That has been changed again since, so it was left as it is."
# Two taps that each add to one of these are separate, so undoing one takes back just its share.
_COUNTERS = ("wounds_lost", "fatigue", "hit_points_lost")


class Change(Value):
    """One record's text, before and after. None means that there was no record."""

    key: str
    before: str | None
    after: str | None


class UndoStep(Value):
    # Follows the word "Undo" on its button.
    label: str
    changes: tuple[Change, ...]
    # The character who was in use afterwards. The step is offered only while they are.
    character: str

    def applies_to(self, store: Store) -> bool:
        """Whether it is worth offering: not undone already, and not overtaken where there is no way to merge.

        A clash in a character's record is found only at the tap, which then says why nothing was undone.
        """
        undone = all(store.records.get(change.key) == change.before for change in self.changes)
        if undone or self.character != store.records.get(ACTIVE, ""):
            return False
        try:
            for change in self.changes:
                if not store.roster(change.key):
                    _reversed(change, store)
        except RulesError:
            return False
        return True


def reverse(step: UndoStep, store: Store) -> dict[str, str | None]:
    """The writes that take a step back."""
    return {change.key: _reversed(change, store) for change in step.changes}


def _reversed(change: Change, store: Store) -> str | None:
    now = store.records.get(change.key)
    if now in (change.after, change.before):
        return change.before
    if not (change.before and change.after and now):
        raise RulesError(CHANGED_SINCE)
    try:
        before, after, present = (
            json.loads(_rewritten(store, change.key, text)) for text in (change.before, change.after, now)
        )
        return _rewritten(store, change.key, json.dumps(_merged(before, after, present)))
    except RulesError:
        raise RulesError(CHANGED_SINCE) from None


def _rewritten(store: Store, key: str, text: str) -> str:
    """A record checked, and in its present version. Only characters and the fight can be merged."""
    if store.roster(key):
        return files.write(files.from_data(store.rules, files.decode(text)))
    if key == FIGHT:
        from pyrules.formats import fights  # Only the DM needs it, so it stays out of the browser's start-up.

        return fights.read(text).write()
    raise RulesError(CHANGED_SINCE)


def _merged(before: Mapping[str, Any], after: Mapping[str, Any], now: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(now)
    for key in before.keys() | after.keys():
        old, new, present = before.get(key), after.get(key), now.get(key)
        if key in _COUNTERS:
            merged[key] = max(0, (present or 0) - (new or 0) + (old or 0))
        elif present == new:
            merged[key] = old
        elif isinstance(old, dict) and isinstance(new, dict) and isinstance(present, dict):
            merged[key] = _merged(old, new, present)
        elif old != new:
            raise RulesError(CHANGED_SINCE)
    return {key: value for key, value in merged.items() if value is not None}
