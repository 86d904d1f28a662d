"""The developer's pages, run."""

import doctest
import json
import re
import shlex
import sys
from types import ModuleType

import pyrules
from pyrules.bridge import Bridge
from pyrules.cli import main
from pyrules.rules_file import load_settings
from pyrules.widgets.core.widget import Widget
from tests.pages import DOCS


def samples(page, language):
    found = re.findall(rf"(?s)```{language}\n(.*?)```", (DOCS / f"developers/{page}.md").read_text("utf-8"))
    assert found
    return found


def test_the_api_examples_hold_and_the_page_names_every_export():
    session = doctest.DocTestParser().get_doctest("\n".join(samples("api", "pycon")), {}, "api.md", None, 0)
    assert doctest.DocTestRunner().run(session).failed == 0
    page = (DOCS / "developers/api.md").read_text("utf-8")
    assert [name for name in pyrules.__all__ if not re.search(rf"[`.]{name}\b", page)] == []


def test_the_command_line_examples_print_what_is_shown(capsys):
    for example in "".join(samples("command-line", "console")).split("$ pyrules ")[1:]:
        command, _, shown = example.partition("\n")
        assert main(shlex.split(command)) == 0
        assert capsys.readouterr().out == shown


def test_the_sample_character_file_opens(rules, odo):
    assert pyrules.read_characters(rules, *samples("formats", "json")) == [odo]


def test_the_sample_widget_answers_a_link(monkeypatch):
    module = ModuleType("pyrules.widgets.coin")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setattr(Widget, "by_module", {})
    exec(*samples("widgets", "python"), vars(module))
    request = {"kind": "coin", "id": "coin", "query": [["coins", "9"]], "action": "roll"}
    reply = json.loads(Bridge(json.dumps([load_settings()] * 2), seed=1).answer(json.dumps(request)))
    heads = pyrules.RandomDice(1).roll(9, 2).count(1)
    assert f"Heads: {heads}" in reply["html"]
