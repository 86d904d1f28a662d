"""Getting tables from the site's files."""

from collections.abc import Iterable

from pyrules.tables import stored
from pyrules.tables.rolling import DEEPEST, FindTable
from pyrules.tables.table import Table
from pyrules.widgets.core.effects import Effects


def load_linked(effects: Effects, links: Iterable[str]) -> FindTable:
    """Every table that these links can lead to, before a die is rolled.

    Waiting for a file starts the action again. Doing that in mid-roll would throw away just the rolls that hit a link.
    """
    wanted = {link for link in links if stored.is_within_site(link)}
    listings = stored.links_in_index(*effects.read_files(stored.INDEX_PATH)) if wanted else {}
    found: dict[str, Table] = {}
    for _ in range(DEEPEST):
        fresh = sorted(link for link in wanted if link in listings and link not in found)
        tables = [stored.read_table(text) for text in effects.read_files(*(listings[link].file for link in fresh))]
        found |= zip(fresh, tables, strict=True)
        wanted = {link for table in tables for link in table.links}
    return found.get


def load_table(effects: Effects, file: str) -> tuple[Table, FindTable]:
    table = stored.read_table(*effects.read_files(file))
    return table, load_linked(effects, table.links)
