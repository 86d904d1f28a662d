"""The menu and the links that a build gives a copy."""

import shutil

import pytest
from markdown import markdown

from pyrules.site.own_copy import OwnCopy
from tests.copies.making import write
from tests.pages import DOCS


def test_campaign_pages_join_the_menu_in_reading_order_unless_it_has_them(tmp_path):
    names = ("session-10", "Session-2", "index", "listed", "old_<mines>/deep")
    pages = ["index.md", "glossary.md", *(f"campaign/{name}.md" for name in names)]
    written = ["index.md", {"More": ["glossary.md", {"Here": "campaign/listed.md"}]}]
    section = ["campaign/index.md", "campaign/Session-2.md", "campaign/session-10.md"]
    section.append({"Old &lt;mines&gt;": ["campaign/old_<mines>/deep.md"]})
    assert OwnCopy(tmp_path, pages).menu(written, pages) == [written[0], {"The campaign": section}, written[1]]


def test_a_standard_page_that_is_gone_leaves_the_menu_but_a_misspelt_one_is_left_to_be_reported(tmp_path):
    written = ["index.md", {"For developers": ["developers/api.md"]}, "glosary.md"]
    assert OwnCopy(tmp_path, ["index.md"]).menu(written, ["index.md"]) == ["index.md", "glosary.md"]


@pytest.mark.parametrize(
    ("page", "link", "expected"),
    [
        ("index.md", "rulings.md#any", "<span>it</span>"),
        ("campaign/mine.md", "../developers/api.md", "<span>it</span>"),
        ("index.md", "rolls/checks.md?need=2#later", '<a href="rolls/checks.md">it</a>'),
        ("index.md", "rolls/checks.md#check", '<a href="rolls/checks.md#check">it</a>'),
        ("index.md", "rolls/checks.md?need=2", '<a href="rolls/checks.md?need=2">it</a>'),
        # Mistakes, which are left for the build to report.
        ("index.md", "glossary.md#nowhere", '<a href="glossary.md#nowhere">it</a>'),
        ("campaign/mine.md", "../rolls/checks.md#nowhere", '<a href="../rolls/checks.md#nowhere">it</a>'),
        ("campaign/mine.md", "rulings.md", '<a href="rulings.md">it</a>'),
    ],
)
def test_a_link_is_mended_only_where_the_copy_has_parted_from_the_standard(tmp_path, page, link, expected):
    for name in ("index.md", "glossary.md"):
        shutil.copyfile(DOCS / name, tmp_path / name)
    write(tmp_path, {"rolls/checks.md": "# Mine { #check .house }\n\n/// widget | check\n///", "campaign/mine.md": ""})
    copy = OwnCopy(tmp_path, ["index.md", "glossary.md", "rolls/checks.md", "campaign/mine.md"])
    copy.page = page
    assert markdown(f"[it]({link})", extensions=[copy]) == f"<p>{expected}</p>"
