"""What links and chat previews rely on, and the prose under other rules."""

import re
from pathlib import Path

from pyrules.widgets.parts import rule_links
from tests.pages import DOCS

PUBLISHED = Path(__file__).with_name("published.txt")
EVERY_EXAMPLE = re.sub(r"(?m)^# ", "", (DOCS / "house-rules.toml").read_text("utf-8"))
# These quote the standard rules on purpose, and say so.
ABOUT_THE_STANDARD = ("developers/", "dm/house-rules/", "house-rules/")


def addresses(site):
    return {f"{path}#{anchor}" for path, page in site.items() for anchor in page.anchors}


def players_text(site):
    """Without the worked examples, which are told under the standard rules."""
    return {path: page.text_without_examples for path, page in site.items() if not path.startswith(ABOUT_THE_STANDARD)}


def mentions(site, pattern):
    found = {
        path: re.findall(rf".{{0,40}}\b(?:{pattern})\b.{{0,40}}", text) for path, text in players_text(site).items()
    }
    return {path: quotes for path, quotes in found.items() if quotes}


def test_no_published_address_has_vanished_and_new_ones_are_listed(standard):
    assert addresses(standard) == set(PUBLISHED.read_text().split()), f"Add to {PUBLISHED.name}; never take from it."
    assert {link.address for name, link in vars(rule_links).items() if name.isupper()} <= addresses(standard)


def test_every_heading_has_an_id_of_its_own_choosing():
    for page in DOCS.rglob("*.md"):
        prose = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
        assert [line for line in re.findall(r"(?m)^#+ .*", prose) if "{ #" not in line] == [], page.name


def test_every_page_previews_with_its_own_title_and_description(standard):
    for name in ("title", "description"):
        previews = [re.search(rf'og:{name}" content="([^"{{]+)"', page.html)[1] for page in standard.values()]
        assert len(set(previews)) == len(standard)
        assert max(map(len, previews)) <= 160


def test_the_credits_link_to_the_licence_of_all_that_is_bundled(standard):
    linked = set(re.findall(r"licences/([\w-]+)\.txt", standard["credits/"].html))
    assert linked >= {
        "pyodide",
        "python",
        "emscripten",
        "htpy",
        "markupsafe",
        "icepool",
        "segno",
        "morphdom",
        "alegreya",
    }


def test_with_every_rule_changed_no_page_tells_the_old_ones(standard, built_with, rules, house_rules):
    changed, new_rules = built_with(EVERY_EXAMPLE), house_rules(EVERY_EXAMPLE)
    assert addresses(changed) == addresses(standard)
    assert not set(rules.threats) & set(new_rules.threats)
    # "Magic", "luck" and the like are ordinary words too.
    old_threats = "constriction|entanglement|transformation|illusions|mind control|area effects|toxins|negative energy"
    old = [
        old_threats,
        "[Ss]ave against (?:poison|fear|traps|magic|luck)",
        "broken speech|barely reads and writes",
        r"above 15|59%|3d6 (?:for each|six times)|three six-sided",
        r"For Muscle|Muscle \d+ rolls|Stamina check",
        "uses your bare score|never earn extra dice|Strength, Intelligence, Wisdom",
    ]
    for pattern in old:
        assert mentions(standard, pattern)
        assert mentions(changed, pattern) == {}
    said = players_text(changed)
    assert "plus its modifier" in said[""]
    assert "each point above 14" in said["rolls/hard-checks/"]
    assert "up to 2 times" in said["characters/create/"]
    assert "radiation (fallout, rads)" in said["rolls/saves/"]
    assert "Your campaign's differ" in changed["rolls/hard-checks/"].text
    assert "Your campaign's differ" not in standard["rolls/hard-checks/"].text


def test_rules_that_are_switched_off_are_not_taught(standard, built_with):
    bare = built_with('[checks]\nextra_dice = "never"\n[characters]\nswaps = 0\n[threats]\ncharisma = []')
    assert addresses(bare) == addresses(standard)
    for pattern in ("(?:for each|per) point above|earns [2-9] dice", "may (?:trade|make 1 swap)", "negative energy"):
        assert mentions(standard, pattern)
        assert mentions(bare, pattern) == {}
