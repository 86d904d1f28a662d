import tomllib

from pyrules.site.search import WORDS
from tests.pages import PAGES


def test_everyday_words_lead_to_sections_that_exist(standard):
    # The index knows a page's first heading by the page's own address.
    sections = {*PAGES, *(f"{path}#{anchor}" for path, page in standard.items() for anchor in page.anchors[1:])}
    assert set(tomllib.loads(WORDS.read_text("utf-8"))) - sections == set()
