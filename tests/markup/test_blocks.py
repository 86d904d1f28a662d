import json

import pytest

from pyrules.site.markup.figures import FIGURES
from pyrules.widgets import all_kinds
from tests.widgets import dom
from tests.widgets.driver import CHANGED_RULES

CHECK = "/// widget | check\nagainst: muscle\nscore: 17\nneed: 2\nlabel: Tear *it*: <free>\n///\n"


def test_a_widget_is_complete_before_python_loads(page):
    widget = page(CHECK).find("pyrules-widget[@kind='check']")
    assert json.loads(widget.get("data-widget"))["block"]["need"] == "2"
    assert dom.words(widget.find("form")).startswith("Tear *it*: <free> For Muscle 17.")
    assert "93.9%" in dom.words(widget)


@pytest.mark.parametrize("house_rules", [None, CHANGED_RULES], ids=["standard", "changed"])
def test_two_of_everything_share_a_page(page, house_rules):
    written = {kind: f"/// widget | {kind}\n///\n" for kind in all_kinds()} | {
        "mix": "/// widget | mix\ntext: 3d6 coins\n///\n",
        "roll-table": "\n| d2 | Find |\n|---|---|\n| 1-2 | Rope |\n\n",
    }
    blocks = [*written.values(), *(f"/// figure | {name}\n///\n" for name in FIGURES)]
    root = page("".join(blocks) * 2 + "{{ check('aim') }}", house_rules)
    dom.require_sound_ids(root)
    assert [each.get("kind") for each in dom.having(root, "kind")] == [*all_kinds() * 2, "check"]
    assert len(root.findall("figure")) == 2 * len(FIGURES)


def test_links_in_a_widget_start_from_the_sites_root(page):
    assert page("/// widget | yours\n///").find(".//a").get("href") == "../../characters/create/"


def test_a_block_needs_no_blank_lines_and_can_be_nested(page):
    assert [each.tag for each in page(f"Before\n{CHECK}After".replace("\n", "\r\n"))] == ["p", "pyrules-widget", "p"]
    note = "!!! note\n" + "".join(f"    {line}\n" for line in CHECK.splitlines())
    assert page(note).find("div/pyrules-widget") is not None


@pytest.mark.parametrize(
    ("text", "path"),
    [
        (f"/// details | More\n{CHECK}///", "details/pyrules-widget"),
        (
            f"//// details | More\n/// tab | One\nText\n///\n/// tab | Two\n{CHECK}///\n////",
            "details/div/div/div/pyrules-widget",
        ),
        ("| a |\n|---|\n| b |\n/// caption\nPrices\n///", "figure/figcaption"),
        ("/// warning | Look out\nText\n///", "div[@class='admonition warning']"),
        ("> [!tip]\n" + "".join(f"> {line}\n" for line in CHECK.splitlines()), "div/pyrules-widget"),
        ("- Try\n" + "".join(f"  {line}\n" for line in CHECK.splitlines()), "ul/li/pyrules-widget"),
    ],
)
def test_other_blocks_work_and_can_hold_a_widget(page, text, path):
    assert page(text).find(path) is not None


def test_fenced_code_is_left_as_it_is(page):
    assert "".join(page(f"```\n{CHECK}{{{{ swaps }}}}\n```").itertext()).strip() == CHECK + "{{ swaps }}"


def test_a_value_can_be_quoted_or_come_from_the_rules(page):
    block = "/// widget | save\nThreat: {{ threats('int')[0] }}\nlabel: “Think”\n///"
    given = json.loads(page(block, CHANGED_RULES)[0].get("data-widget"))["block"]
    assert given == {"threat": "riddles & <traps>", "label": "Think"}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("/// widget | chek\n///", "Did you mean “check”?"),
        ("/// wigdet | check\n///", "Did you mean “widget”?"),
        ("/// widget check\n///", "A block starts with"),
        ("/// widget | check\nneed: 2\n\n/// widget | save\n///", "cannot read “/// widget | check”"),
        ("/// widget | check\nneeds: 2\n///", "Did you mean “need”?"),
        ("/// widget | check\nneed 2\n///", "Write a field as in"),
        ("/// widget | check\nneed: 2\nneed: 3\n///", "twice"),
        ("/// widget | check\nneed: 21\n///", "need: Successes needed must be a whole number from 1 to 20"),
        ("/// widget | check\nscore:\n///", "is missing"),
        ("/// widget | table\nof: monsters\n///", "is not a table"),
        ("/// widget | table\nof:\n///", "is not a table"),
        ("/// widget | modifier\nroll: damage\ndice: 2 times d6\n///", "one roll"),
        ("/// figure | clif\n///", "Did you mean “cliff”?"),
        ("/// figure | cliff\nneed: 2\n///", "takes no fields"),
    ],
)
def test_a_mistake_is_refused(mistake, text, reason):
    assert reason in mistake(text)


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("chance-by-score", "17 85% 99.7%"),
        ("cliff", "16 96% 64% 0%"),
        ("new-scores", "10 12.5% 62.5%"),
        ("playable", "+18 <0.1% yes"),
    ],
)
def test_a_figure_has_its_numbers_as_a_table(page, name, row):
    figure = page(f"/// figure | {name}\n///")
    assert dom.words(figure.find(".//figcaption")) in figure.find(".//svg").get("aria-label")
    assert row in map(dom.words, figure.iter("tr"))
