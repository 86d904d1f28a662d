import pytest

from pyrules.tables.files import open_table


@pytest.fixture
def opened(tmp_path):
    """The table in a page of this text, and the way to those that it links to."""

    def read(text, wanted=""):
        (tmp_path / "page.md").write_text(text, encoding="utf-8")
        return open_table(f"{tmp_path / 'page.md'}{wanted}")

    return read
