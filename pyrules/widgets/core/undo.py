"""Taking back a tap's writes, without losing what has been written since, such as by another tab."""

import json
from collections.abc import Mapping
from typing import Any

from pyrules.errors import RulesError
from pyrules.formats import files
from pyrules.widgets.core.store import ACTIVE, Store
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
        """Whether it is worth offering: not undone already, and not overtaken where there is no way to merge."""
        now = {change: store.records.get(change.key) for change in self.changes}
        undone = all(text == change.before for change, text in now.items())
        overtaken = any(
            text not in (each.before, each.after) and not store.roster(each.key) for each, text in now.items()
        )
        return not (undone or overtaken) and self.character == store.records.get(ACTIVE, "")


def reverse(step: UndoStep, store: Store) -> dict[str, str | None]:
    """The writes that take a step back."""
    return {change.key: _reversed(change, store) for change in step.changes}


def _reversed(change: Change, store: Store) -> str | None:
    now = store.records.get(change.key)
    if now in (change.after, change.before):
        return change.before
    if not (store.roster(change.key) and change.before and change.after and now):
        raise RulesError(CHANGED_SINCE)
    try:
        # Read and written again, so that all three are in the present version.
        before, after, present = (
            json.loads(files.write(files.from_data(store.rules, files.decode(text))))
            for text in (change.before, change.after, now)
        )
        return files.write(files.from_data(store.rules, _merged(before, after, present)))
    except RulesError:
        raise RulesError(CHANGED_SINCE) from None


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
