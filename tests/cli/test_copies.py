"""`pyrules new` and `pyrules upgrade`, with the real handbook."""

import shlex
import shutil
from pathlib import Path

import pytest

from pyrules.copies.record import FIRST_RELEASE, Record
from tests.copies.making import contents, edit, first_release, write
from tests.environment import ROOT


def test_the_record_of_the_first_release_is_that_of_a_real_copy(tmp_path):
    assert Record.read(FIRST_RELEASE).files == Record.of_source(first_release(tmp_path)).files


def test_a_copy_of_the_first_release_becomes_a_new_one(cli, tmp_path):
    cli.text("new", tmp_path / "new")
    report = cli.json("upgrade", first_release(tmp_path / "old"))
    assert "docs/dm/publishing.md" in report["updated"]
    assert ".github/workflows/upgrade.yml" in report["added"]
    assert "docs/developers/api.md" in report["removed"]
    assert report["kept"] == []
    new, upgraded = contents(tmp_path / "new"), contents(tmp_path / "old")
    assert upgraded.pop(".github/requirements.txt").split()[-1] == new.pop(".github/requirements.txt").split()[-1]
    assert upgraded == new
    assert b"developers/" not in new["mkdocs.yml"]
    assert cli.json("upgrade", tmp_path / "new") == {"updated": [], "added": [], "removed": [], "kept": []}


def test_an_edited_menu_gains_every_new_page_and_the_report_says_what_was_kept(cli, tmp_path):
    cli.text("new", tmp_path / "new")
    old = first_release(tmp_path / "old")
    write(old, {"docs/dm/publishing.md": "Ask Mab.", "docs/mine.md": "# Mine"})
    edit(old / "mkdocs.yml", "  - Abilities:", "  - mine.md\n  - Abilities:")
    said = cli.text("upgrade", old)
    assert "Kept as you have them:\n  docs/dm/publishing.md (the standard one has changed)\n  mkdocs.yml\n" in said
    words = [set((tmp_path / name / "mkdocs.yml").read_text("utf-8").split()) for name in ("old", "new")]
    assert {word for word in words[0] ^ words[1] if word.endswith(".md")} == {"mine.md"}


def test_house_rules_given_to_a_new_copy_are_the_dms_own(cli, tmp_path, rules_file):
    cli.text("new", tmp_path / "copy", "--rules", rules_file("characters.swaps = 3"))
    assert cli.json("upgrade", tmp_path / "copy")["kept"] == ["docs/house-rules.toml"]


@pytest.mark.parametrize("name", [" ", "x" * 81])
def test_a_name_must_fit(cli, tmp_path, name):
    assert "1 to 80 characters" in cli.refusal("new", tmp_path / "copy", "--name", name)
    assert not (tmp_path / "copy").exists()


def test_only_a_copy_can_be_upgraded(cli, tmp_path, monkeypatch):
    assert "is not a handbook" in cli.refusal("upgrade", tmp_path / "nowhere")
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    shutil.copyfile(ROOT / "mkdocs.yml", tmp_path / "mkdocs.yml")
    monkeypatch.setattr("pyrules.copies.upgrade.installed_handbook", tmp_path.resolve)
    assert "Install the later release first" in cli.refusal("upgrade", tmp_path)


def test_new_prints_a_preview_command_that_needs_no_activation(cli, tmp_path):
    folder = tmp_path / "handbook (2)"
    command = cli.text("new", folder).splitlines()[0].partition(" run ")[2]
    program, *arguments = shlex.split(command)
    assert Path(program).is_file()
    assert arguments == ["serve", "-f", str(folder / "mkdocs.yml")]
