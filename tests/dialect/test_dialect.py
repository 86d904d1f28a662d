"""Markdown that reads well on GitHub or in Obsidian."""

import re
from xml.etree.ElementTree import Element

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown import Markdown, markdown
from markdown.treeprocessors import Treeprocessor

from pyrules import RulesError
from pyrules.dialect import Source, Vault, extensions, source_of
from pyrules.dialect.layout import tidy

PLAIN = extensions()[:-1]
TABLE = "| d2 | Find |\n|---|---|\n| 1 | a |\n| 2 | b |"
FILES = {
    "index.md": "# Start",
    "rolls/saves.md": "# Saving throws { #saves }\n## Making a *save* { #how .ruling }\n```\n# Example\n```",
    "campaign/Old Mine.md": "# Mine\n## Who is here?\n%%\n## The traitor\n%%",
    "campaign/town/index.md": "",
    "campaign/town/inn.md": f"{TABLE}\n^ales",
    "campaign/inn.md": "",
    "maps/the mine.png": "",
}


def tight(html):
    return re.sub(r"\s*(<[^>]+>)\s*", r"\1", re.sub(r"\s+", " ", html))


def convert(text):
    return tight(markdown(text, extensions=extensions()))


def outline(text):
    """Lists as brackets and items as words: "[a [b] c]"."""
    html = re.sub(r'<ol start="(\d+)">', r"(\1: ", convert(text))
    for tags, mark in {"<ul>": " [", "</ul>": "] ", "<ol>": " (", "</ol>": ") ", "</?(li|p)>": " "}.items():
        html = re.sub(tags, mark, html)
    return re.sub(r"(?<=[\[(]) | (?=[\])])", "", " ".join(html.split()))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Take\n- a\n- b", "Take [a b]"),
        ("**Take**\n* a\n+ b", "<strong>Take</strong> [a b]"),
        ("Take\n  - a\n  - b", "Take [a b]"),
        ("Take\n1. a\n2. b", "Take (a b)"),
        ("Take\n1) a\n2) b", "Take (a b)"),
        ("Take\n3. a\n4. b", "Take (3: a b)"),
        ("Then:\n3. a", "Then: (3: a)"),
        ("1. a\n\nRest\n\n2. b", "(a) Rest (2: b)"),
        ("It fell in\n1066. Nobody knows why.", "It fell in 1066. Nobody knows why."),
        ("- a\n  - b\n    - c\n  - d\n- e", "[a [b [c] d] e]"),
        ("- a\n    - b\n        - c\n- d", "[a [b [c]] d]"),
        ("- a\n\t- b\n\t\t- c", "[a [b [c]]]"),
        ("1. a\n   - b\n     1. c\n2. d", "(a [b (c)] d)"),
        ("1. a\n  - b\n2. c", "(a [b] c)"),
        (" 9. a\n10. b\n    - c", "(9: a b [c])"),
        ("- a\n\n  - b\n- c", "[a [b] c]"),
        ("- a\n\n  more\n  - b\n- c", "[a more [b] c]"),
        ("- a\nwraps\n- b\n\nEnd", "[a wraps b] End"),
        ("- a\n-\n- b\n- ", "[a b]"),
        ("1. a\n- b\n1. c", "(a) [b] (c)"),
        ("> Take\n> - a\n>   - b", "<blockquote> Take [a [b]] </blockquote>"),
        ("- a\n  > b\n- c", "[a <blockquote> b </blockquote> c]"),
        ("- a\n---\nb", "[a] <hr /> b"),
        ("<div markdown>\nTake\n- a\n  - b\n</div>", "<div> Take [a [b]] </div>"),
        ("/// details\nTake\n- a\n///\nEnd", "<details> Take [a] </details> End"),
        ("Term\n:   Take\n    - a\n      - b", "<dl><dt>Term</dt><dd> Take [a [b]] </dd></dl>"),
        ('!!! note ""\n    Take\n    - a\n      - b', '<div class="admonition note"> Take [a [b]] </div>'),
    ],
)
def test_lists_are_read_as_on_github(text, expected):
    assert outline(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "- a\n    - b\n        - c\n- d",
        "1. a\n\n    more\n\n        code\n          - x\n\n2. b",
        "- a\n  wraps\n\n    !!! note\n        Inside\n\n        - b\n\n- c",
        "- a\n\n    ```\n    x\n    - y\n    ```\n\n- b",
        "Text\n\n    code\n    - x\n      - y",
        "<pre>\nText\n- x\n  - y\n</pre>",
        "Title\n---\n\n* * *\n\n- - -",
        "!!! note\n    - a\n        - b\n\n    Text\n\nAfter",
        "Term\n: one\n: two\n\nOther\n\n:   three\n    wraps\n\n    more",
        "a | b\n- | -\n- | x\n1. | y",
        "> a\nlazy\n>\n> > b",
        "[[1]](https://example.org), `[[code]]`, *2d6* and **3**, a == b, ~5 or ~6, d%% or d%%, 50%% off",
    ],
)
def test_what_python_markdown_already_read_is_unchanged(text):
    assert convert(text) == tight(markdown(text, extensions=PLAIN))


@given(
    st.lists(
        st.sampled_from(
            ["- ", "1. ", "  ", "    ", "> ", "\n", "\n\n", "!!! note\n", ": ", "|", "-|-", "<pre>", "word"]
        ),
        max_size=30,
    )
)
def test_no_word_is_lost_or_repeated_by_laying_out(parts):
    lines = [line if line.strip() else "" for line in "".join(parts).split("\n")]
    assert "\n".join(tidy(lines)).count("word") == parts.count("word")


@pytest.mark.parametrize("before", ["Roll:", "## Finds", "- a", "**Finds**"])
@pytest.mark.parametrize("after", ["## Next", "- b", "> c", "---"])
def test_a_table_needs_no_blank_lines(before, after):
    assert convert(f"{before}\n{TABLE}\n{after}") == convert(f"{before}\n\n{TABLE}\n\n{after}")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("> [!note]\n> Hi", '<div class="admonition note"><p class="admonition-title">Note</p><p>Hi</p></div>'),
        ("> [!TIP]- Psst\n> - a", '<details class="tip"><summary>Psst</summary><ul><li>a</li></ul></details>'),
        ("~~old~~ ==new==", "<p><del>old</del><mark>new</mark></p>"),
        ("*3d6*10 gp* or **2d6*100**", "<p><em>3d6*10 gp</em>or<strong>2d6*100</strong></p>"),
    ],
)
def test_callouts_and_emphasis(text, html):
    assert convert(text) == html


@pytest.mark.parametrize(
    "text",
    [
        "3d6*10 or 2d6*100",
        "3d6 * 10 or 2d6 * 100",
        "1d4*level or 1d6*HD",
        "level*10 or HD*5",
        "(1d4+1)*10 or (1d6)*(1d4) or 2*(1d6+1)",
        "d%*2 or 10*d6",
    ],
)
def test_a_star_that_multiplies_is_not_italics(text):
    assert convert(text) == f"<p>{text}</p>"


def linked(text):
    vault = Vault(FILES, lambda path: Source(path, FILES[path]))
    return markdown(text, extensions=extensions(Source("campaign/town/inn.md", text), vault))


@pytest.mark.parametrize(
    ("text", "address", "words"),
    [
        ("[[Old Mine]]", "../Old%20Mine.md", "Old Mine"),
        ("[[ old-mine.md | the pit ]]", "../Old%20Mine.md", "the pit"),
        ("![[Old Mine#Who is here]]", "../Old%20Mine.md#who-is-here", "Old Mine › Who is here"),
        ("[[Old Mine#The traitor|x]]", "../Old%20Mine.md", "x"),
        ("[[Old Mine#^a1b2c3]]", "../Old%20Mine.md", "Old Mine"),
        ("[[inn#^Ales]]", "inn.md#block-ales", "inn › Ales"),
        ("`dice: [[inn#^ales]]`", "inn.md#block-ales", "inn › ales"),
        ("[[Saving throws#making a save|x]]", "../../rolls/saves.md#how", "x"),
        ("[[rolls/saves#how|x]]", "../../rolls/saves.md#how", "x"),
        ("[[saves#Example|x]]", "../../rolls/saves.md", "x"),
        ("[[Town]]", "index.md", "Town"),
        ("[[inn]]", "inn.md", "inn"),
        ("[[../inn|x]]", "../inn.md", "x"),
        ("a | b\n-|-\n[[Town|x]] | c", "index.md", "x"),
        ("a | b\n-|-\n[[Town\\|x]] | c", "index.md", "x"),
    ],
)
def test_a_wikilink_finds_its_page_and_heading(text, address, words):
    assert f'<a href="{address}">{words}</a>' in linked(text)


def test_a_wikilink_to_no_page_is_plain_text():
    assert linked("[[Mab]], [[Mab|the *witch* & co]], ![[mab.png]]") == "<p>Mab, the *witch* &amp; co, mab</p>"


def test_a_picture_can_be_embedded():
    assert '<img alt="the mine" src="../../maps/the%20mine.png" width="200" />' in linked("![[the mine.png|200]]")


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("a %% x %% b%%x%%, c %%x%%", "a b, c"),
        ("%% x %% a", "a"),
        ("a\n%%\nx\n\n```\nx\n```\n%%\nb", "a\nb"),
        ("a %% x\nx %% b", "a b"),
        ("| a |\n%% | x | %%\n| b |", "| a |\n| b |"),
        ("- a\n- %% x %%\n> %% x %%\n- b", "- a\n- b"),
        ("`a %% x %%` <!-- %% x %% -->", "`a %% x %%` <!-- -->"),
        ("```\na\n%%\nx\n%%\n```", "```\na\n%%\nx\n%%\n```"),
        ("`%%` a %% x %%\n```\n%%\n```", "`%%` a\n```\n%%\n```"),
        ("```mermaid\n%%{init: {}}%%\n%% x\na\n%% x\n```", "```mermaid\n%%{init: {}}%%\na\n```"),
        ("Roll d%% %%x gold%% or 1d%%", "Roll d%% or 1d%%"),
        ("---\r\ntitle: a %% x %%\r\n---\r\n", "---\ntitle: a\n---\n"),
        ("%% x %%", ""),
    ],
)
def test_private_notes_are_cut_from_wherever_they_are(text, public):
    assert Source("page.md", text).text == public


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a\n\n%% x\n", "line 3: this %% has no partner"),
        (b"%% x\n%% y %%", "line 2: this %% has no partner"),
        (b"\xef\xbb\xbfa\r\nb\r\n\xe9", "line 3: this is not UTF-8"),
        ("a\nb".encode("utf-16"), "line 1: this is not UTF-8"),
    ],
)
def test_a_page_that_cannot_be_read_safely_is_refused(content, message):
    with pytest.raises(RulesError, match=rf"^page\.md: {message}"):
        Source.decode(content, "page.md")


def test_a_table_and_its_rows_know_their_lines():
    class Lines(Treeprocessor):
        def run(self, root: Element):
            self.found = [source_of(md).line_of(each) for each in root.iter() if each.tag in ("table", "tr")]

    quoted = "> " + TABLE.replace("\n", "\n> ")
    body = f"```\n{TABLE}\n```\n%%\n{TABLE}\n%%\nRoll\n{TABLE}\n\n{quoted}"
    md = Markdown(extensions=extensions(Source("page.md", f"---\ntitle: x\n---\n\n{body}")))
    md.treeprocessors.register(lines := Lines(), "lines", 0)
    md.convert(body)
    assert lines.found == [18, 18, 20, 21, 23, 23, 25, 26]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_block_id_names_its_table_and_is_not_shown(gap):
    assert convert(f"{TABLE}{gap}^Finds") == convert(TABLE).replace("<table>", '<table id="block-finds">')


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("The *well* is dry. ^f00d12", '<p id="block-f00d12">The<em>well</em>is dry.</p>'),
        ("- Rope ^kit", '<ul><li id="block-kit">Rope</li></ul>'),
        ("It is 2 ^10", "<p>It is 2 ^10</p>"),
        ("[[#^f00d12]]", "<p>f00d12</p>"),
        ("`` `dice: [[inn]]` ``", "<p><code>`dice: [[inn]]`</code></p>"),
        ("#npc", "<p>#npc</p>"),
        ("#NPC #town/inn", "<p>#NPC #town/inn</p>"),
        ("#Rumours", '<h1 id="rumours">Rumours</h1>'),
        ("#the mine", '<h1 id="the-mine">the mine</h1>'),
    ],
)
def test_block_ids_and_tags(text, html):
    assert convert(text) == html
