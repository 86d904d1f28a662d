"""Markdown as DMs write it for GitHub or Obsidian. It knows nothing of MkDocs, widgets or the rules."""

from pyrules.dialect.extension import Dialect, extensions, source_of
from pyrules.dialect.source import LineError, Source
from pyrules.dialect.wikilinks import Vault

__all__ = ["Dialect", "LineError", "Source", "Vault", "extensions", "source_of"]
