"""Changing a menu in each way that YAML lets a DM write one."""

import pytest

from pyrules.copies import config_text

STANDARD = (
    "nav:\n  - Start: index.md\n  - Rules:\n      - first.md\n      - a.md\n      - New page: new.md\n      - b.md\n"
)


@pytest.mark.parametrize(
    ("page", "menu", "expected"),
    [
        (
            "new.md",
            "- Laws:\n  - A: a.md  # ours\n  - x.md\n",
            "- Laws:\n  - A: a.md  # ours\n  - New page: new.md\n  - x.md\n",
        ),
        (
            "new.md",
            "  - './a.md'\n\n  # Later\n  - x.md\n",
            "  - './a.md'\n  - New page: new.md\n\n  # Later\n  - x.md\n",
        ),
        ("new.md", "  - Laws: [a.md, b.md]\n", "  - Laws: [a.md, New page: new.md, b.md]\n"),
        ("new.md", "  - Mine:\n      - x.md\n", "  - Mine:\n      - x.md\n  - New page: new.md\n"),
        ("new.md", "  - Moved: new.md\n  - a.md\n", "  - Moved: new.md\n  - a.md\n"),
        ("first.md", "  - Laws:\n    - a.md\n  - x.md\n", "  - Laws:\n    - a.md\n    - first.md\n  - x.md\n"),
    ],
)
def test_a_new_page_goes_beside_its_neighbour(page, menu, expected):
    assert config_text.with_page(f"nav:\n{menu}", page, STANDARD) == f"nav:\n{expected}"


@pytest.mark.parametrize(
    ("menu", "expected"),
    [
        (
            "  - a.md\n  - Old:\n      - old-1.md\n      - Two: old-2.md\n  # Mine\n  - b.md\n",
            "  - a.md\n  # Mine\n  - b.md\n",
        ),
        ("  - Old:\n      - old-1.md # dull\n      - a.md\n", "  - Old:\n # dull\n      - a.md\n"),
        ("  - All: [old-1.md, a.md, old-2.md]\n", "  - All: [ a.md, ]\n"),
    ],
)
def test_a_retired_page_leaves_the_menu_and_comments_stay(menu, expected):
    assert config_text.without_pages(f"nav:\n{menu}", lambda page: page.startswith("old")) == f"nav:\n{expected}"


def test_a_setting_takes_the_comments_above_it():
    parts = {"a": "# Top\na: |\n  text\n", "b": "\n# About b\nb:\n- 1\n", "c": "c: !ENV C\n# End\n"}
    assert config_text.settings("".join(parts.values())) == parts
