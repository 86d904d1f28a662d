"""JSON text in, JSON text out: all that the browser calls."""

import json

from pyrules.dice.sources import RandomDice
from pyrules.errors import RulesError
from pyrules.widgets import widget_class
from pyrules.widgets.core import engine
from pyrules.widgets.core.protocol import Reply, Request
from pyrules.widgets.core.values import MALFORMED, decode
from pyrules.widgets.core.widget import Campaign

OUR_FAULT = "Something went wrong with that. It is our fault, not yours."


class Bridge:
    def __init__(self, settings: str, seed: int | None = None) -> None:
        """`settings` is a JSON pair: the campaign's checked settings, then the default ones."""
        ours, defaults = json.loads(settings)
        self._campaign = Campaign.from_settings(ours, defaults, RandomDice(seed))

    def answer(self, message: str) -> str:
        """Never raises. A reader's mistake is shown in the reply's HTML, and anything else is its `error`."""
        try:
            request = _read(message)
            reply = engine.answer(widget_class(request.kind), self._campaign, request)
        except RulesError as error:
            reply = Reply(error=str(error))
        except Exception:
            import traceback  # Only faults need it, so it stays out of the browser's start-up.

            reply = Reply(error=OUR_FAULT, traceback=traceback.format_exc())
        return json.dumps(reply)


def _read(message: str) -> Request:
    try:
        data = json.loads(message)
    except (ValueError, RecursionError):
        raise RulesError(MALFORMED) from None
    request: Request = decode(Request, data)
    return request
