import json
from typing import get_args

from pyrules.widgets import all_kinds, widget_class
from pyrules.widgets.core.actions import CoreAction
from pyrules.widgets.core.engine import declared_types
from pyrules.widgets.core.values import Action
from tests.widgets import tour


def names(actions):
    return {each.__name__ for each in get_args(actions) or [actions] if each is not Action}


def test_the_tour_opens_every_widget_and_takes_every_action():
    requests = [json.loads(request) for request in tour.requests()]
    taken = {(request["kind"], request["action"]["type"]) for request in requests if "action" in request}
    assert {request["kind"] for request in requests} == set(all_kinds())
    declared = {(kind, name) for kind in all_kinds() for name in names(declared_types(widget_class(kind))[1])}
    assert declared - taken == set()
    assert names(CoreAction) - {name for _, name in taken} == set()
