"""The Markdown extension that switches the dialect on, over whatever a campaign's mkdocs.yml already has."""

from typing import cast
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.blockprocessors import OListProcessor
from markdown.extensions.tables import TableProcessor
from markdown.inlinepatterns import SimpleTextInlineProcessor
from markdown.preprocessors import Preprocessor
from pymdownx.blocks import BlocksProcessor

from pyrules.dialect import layout
from pyrules.dialect.block_ids import BlockIds
from pyrules.dialect.source import Source
from pyrules.dialect.wikilinks import DICE_LINK, WIKILINK, Vault, WikiLinks

# What every handbook's mkdocs.yml has, and what MkDocs adds by itself.
_BASICS = ("admonition", "attr_list", "def_list", "md_in_html", "pymdownx.superfences", "tables", "toc")
# Each is added with these settings, unless the campaign has switched it on with its own.
_ADDED: dict[str, dict[str, object]] = {
    "markdown.extensions.footnotes": {},
    "pymdownx.blocks.admonition": {},
    "pymdownx.blocks.caption": {},
    "pymdownx.blocks.details": {},
    "pymdownx.blocks.tab": {"alternate_style": True},
    "pymdownx.mark": {},
    "pymdownx.quotes": {"callouts": True},
    "pymdownx.tasklist": {"custom_checkbox": True},
    "pymdownx.tilde": {"subscript": False},
}
# A star with a number on one side and no space on either: 3d6*10, 1d4*level, (1d4+1)*(1d6).
_TIMES = r"((?<=[\d%])\*(?=[^\W_]|\(\d)|(?<=[^\W_]|\))\*(?=\d)|(?<=\d\))\*(?=[\w(]))"

# Python-Markdown runs the highest priority first.
_BEFORE_EVERYTHING = 100
_JUST_BEFORE_RAW_HTML = 21
_BEFORE_CODE_SPANS = 195
_AFTER_ORDINARY_LINKS = 135
_BEFORE_EMPHASIS = 70
_IN_PLACE_OF_TABLES = 75
_BEFORE_INLINE_PATTERNS = 22


class Dialect(Extension):
    """It goes after the other extensions. With no `source`, lines are counted in the text that is converted."""

    def __init__(self, source: Source | None = None, vault: Vault | None = None) -> None:
        super().__init__()
        self.source, self.vault = source, vault

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802 - Markdown's own name
        present = _switched_on(md)
        md.registerExtensions([name for name in _ADDED if name not in present], _ADDED)
        if type(md.parser.blockprocessors["olist"]) is OListProcessor:
            md.registerExtensions(["sane_lists"], {})
        md.preprocessors.register(_Notes(md, self.source), "pyrules-notes", _BEFORE_EVERYTHING)
        md.preprocessors.register(_Layout(md), "pyrules-layout", _JUST_BEFORE_RAW_HTML)
        if "table" in md.parser.blockprocessors:
            settings = md.parser.blockprocessors["table"].config  # type: ignore[attr-defined]
            md.parser.blockprocessors.register(_TracedTables(md.parser, settings), "table", _IN_PLACE_OF_TABLES)
        page = self.source.name if self.source else ""
        vault = self.vault or Vault([], lambda _: source_of(md))
        md.treeprocessors.register(BlockIds(md), "pyrules-block-ids", _BEFORE_INLINE_PATTERNS)
        md.inlinePatterns.register(WikiLinks(DICE_LINK, md, vault, page), "pyrules-dice-links", _BEFORE_CODE_SPANS)
        md.inlinePatterns.register(WikiLinks(WIKILINK, md, vault, page), "pyrules-wikilinks", _AFTER_ORDINARY_LINKS)
        md.inlinePatterns.register(SimpleTextInlineProcessor(_TIMES), "pyrules-times", _BEFORE_EMPHASIS)


def extensions(source: Source | None = None, vault: Vault | None = None) -> list[str | Extension]:
    """All that `Markdown(extensions=...)` needs to read a page as the site does, but for widgets and `{{ }}`."""
    return [*_BASICS, Dialect(source, vault)]


def source_of(md: Markdown) -> Source:
    """The page that is being converted."""
    return cast(_Notes, md.preprocessors["pyrules-notes"]).source


def _switched_on(md: Markdown) -> set[str]:
    """The modules of the extensions in use. Those for `///` blocks show only in the blocks that they add."""
    modules = {type(extension).__module__ for extension in md.registeredExtensions}
    if "blocks" in md.parser.blockprocessors:
        blocks = cast(BlocksProcessor, md.parser.blockprocessors["blocks"]).blocks
        modules |= {base.__module__ for block in blocks.values() for base in block.__mro__}
    return modules


class _Notes(Preprocessor):
    def __init__(self, md: Markdown, given: Source | None) -> None:
        super().__init__(md)
        self._given = given
        self.source = given or Source("", "")

    def run(self, lines: list[str]) -> list[str]:
        # A given source is the whole file, whereas these lines may have lost their front matter.
        public = Source(self.source.name or "The page", "\n".join(lines))
        self.source = self._given or public
        return public.text.split("\n")


class _Layout(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        lines = layout.tidy([line if line.strip() else "" for line in lines])
        source_of(self.md).start_parsing(lines)
        return lines


class _TracedTables(TableProcessor):
    def run(self, parent: Element, blocks: list[str]) -> None:
        rows = blocks[0].split("\n")
        super().run(parent, blocks)
        source_of(self.parser.md).add_table(parent[-1], rows)
