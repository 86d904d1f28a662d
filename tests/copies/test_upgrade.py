"""Upgrading between two small made-up releases, so that each case can be told exactly."""

import itertools
import os
import shutil
from pathlib import Path

import pytest

from pyrules import RulesError
from pyrules.copies.new import write_handbook
from pyrules.copies.release import Release
from pyrules.copies.source import Source
from pyrules.copies.upgrade import Upgrade
from tests.copies.making import contents, edit, write

WORKFLOW, REQUIREMENTS = ".github/workflows/pages.yml", ".github/requirements.txt"


def release(version, pages, theme):
    menu = "".join(f"      - {page}.md\n" for page in pages)
    config = f"site_name: Handbook\n\n# The look.\ntheme: {theme}\nplugins: [pyrules]\nnav:\n  - Rules:\n{menu}"
    files = {f"docs/{page}.md": f"# {page}\n\n{text}\n".encode() for page, text in pages.items()}
    wheel = f".github/pyrules-{version}-py3-none-any.whl"
    return Release(version, files | {WORKFLOW: version.encode()}, config, Source(f"./{wheel}", {wheel: b"PK"}))


OLD = release("1.9.0", {"same": "As ever", "fixed": "Teh", "old/retired": "Going"}, "plain")
NEW = release("1.10.0", {"same": "As ever", "fresh": "Hello", "fixed": "The"}, "fancy")
NEWER = release("2.0.0", {"same": "As ever", "fresh": "Hello!", "fixed": "The end"}, "fancy")


@pytest.fixture
def copy(tmp_path):
    write_handbook(tmp_path / "copy", OLD)
    return tmp_path / "copy"


def upgrade(folder, to=NEW, **options):
    """Also checks that doing it again changes nothing."""
    done = Upgrade(folder, to, **options)
    done.carry_out()
    after, again = contents(folder), Upgrade(folder, to, **options)
    again.carry_out()
    assert (again.updated, again.added, again.removed, again.kept) == ([], [], [], done.kept)
    assert contents(folder) == after
    return done


def text(folder, path):
    return (folder / path).read_bytes().decode()


def test_an_untouched_copy_becomes_a_new_one(copy, tmp_path):
    done = upgrade(copy)
    write_handbook(tmp_path / "fresh", NEW)
    assert contents(copy) == contents(tmp_path / "fresh")
    assert sorted(done.updated) == [REQUIREMENTS, WORKFLOW, "docs/fixed.md", "mkdocs.yml"]
    assert sorted(done.added) == [".github/pyrules-1.10.0-py3-none-any.whl", "docs/fresh.md"]
    assert sorted(done.removed) == [".github/pyrules-1.9.0-py3-none-any.whl", "docs/old/retired.md"]
    assert done.kept == []
    assert not (copy / "docs/old").exists()


def test_what_the_dm_wrote_is_kept_and_listed_release_after_release(copy):
    theirs = {f"docs/{page}.md": f"My {page}" for page in ("fixed", "fresh", "old/retired", "same")}
    write(copy, theirs | {"docs/campaign/mine.md": "Mine"})
    for later in (NEW, NEWER):
        done = upgrade(copy, later)
        assert sorted(done.kept) == [*theirs, "mkdocs.yml"]
        assert sorted(done.behind) == ["docs/fixed.md", "docs/fresh.md"]
        assert {path: text(copy, path) for path in theirs} == theirs
    assert text(copy, "docs/campaign/mine.md") == "Mine"
    assert "old/retired.md" in text(copy, "mkdocs.yml")


@pytest.mark.parametrize("restored", [OLD, NEW])
def test_a_page_that_is_made_standard_again_is_upgraded_again(copy, restored):
    write(copy, {"docs/fixed.md": "Mine"})
    upgrade(copy)
    (copy / "docs/fixed.md").write_bytes(restored.files["docs/fixed.md"])
    assert "docs/fixed.md" in upgrade(copy, NEWER).updated


def test_a_page_that_the_dm_renamed_or_deleted_does_not_come_back(copy):
    (copy / "docs/fixed.md").rename(copy / "docs/moved.md")
    edit(copy / "mkdocs.yml", "fixed.md", "moved.md")
    for later in (NEW, NEWER):
        assert "docs/fixed.md" in upgrade(copy, later).kept
        assert not (copy / "docs/fixed.md").exists()
        assert text(copy, "mkdocs.yml").endswith("- same.md\n      - fresh.md\n      - moved.md\n")


@pytest.mark.parametrize("path", ["docs/fresh.md", "docs/fresh/index.md"])
def test_a_new_page_waits_until_its_address_is_free(copy, path):
    write(copy, {path: "Mine"})
    assert "docs/fresh.md" in upgrade(copy).kept
    (copy / path).rename(copy / "docs/mine.md")
    assert upgrade(copy).added == ["docs/fresh.md"]


def test_files_that_windows_has_saved_are_not_taken_for_changed(copy):
    for path, content in contents(copy).items():
        if not path.endswith(".whl"):
            (copy / path).write_bytes(b"\xef\xbb\xbf" + content.rstrip().replace(b"\n", b"\r\n"))
    done = upgrade(copy)
    assert (done.kept, "docs/fixed.md" in done.updated, "docs/same.md" in done.updated) == ([], True, False)
    assert text(copy, "mkdocs.yml") == NEW.config.replace("\n", "\r\n")


def test_settings_are_upgraded_one_by_one_round_the_dms_own(copy):
    def changed(config):
        named = config.replace("Handbook", "Deep Delve  # for now")
        return named.replace("  - Rules:\n", "  # Read first!\n  - Mine: mine.md\n  - Laws:\n") + "copyright: Mab\n"

    write(copy, {"mkdocs.yml": changed(OLD.config)})
    done = upgrade(copy)
    assert text(copy, "mkdocs.yml") == changed(NEW.config)
    assert "mkdocs.yml" in done.kept


def test_a_named_copy_keeps_its_name(tmp_path):
    write_handbook(tmp_path, OLD, name=' Mab\'s  "Deep": #1 ')
    upgrade(tmp_path)
    assert text(tmp_path, "mkdocs.yml") == NEW.config.replace("Handbook", '"Mab\'s \\"Deep\\": #1"')


def test_the_requirements_keep_the_dms_own_lines(copy):
    write(copy, {REQUIREMENTS: f"# Mine\n{OLD.source.requirement}  # ours\nmkdocs-glightbox\n"})
    upgrade(copy)
    assert text(copy, REQUIREMENTS) == f"# Mine\n{NEW.source.requirement}  # ours\nmkdocs-glightbox\n"
    write(copy, {REQUIREMENTS: (own := "pyrules @ git+https://example.com/mab/pyrules.git\n")})
    assert upgrade(copy, NEWER).kept == [REQUIREMENTS]
    assert text(copy, REQUIREMENTS) == own


def test_what_is_held_back_is_upgraded_later(copy):
    assert upgrade(copy, keep=[".github/workflows/", "docs/fresh.md"]).kept == [WORKFLOW, "docs/fresh.md"]
    assert text(copy, WORKFLOW) == OLD.version
    done = upgrade(copy)
    assert (done.updated, done.added) == ([WORKFLOW], ["docs/fresh.md"])


def test_a_copy_that_is_not_for_github_gets_no_workflow(copy):
    shutil.rmtree(copy / ".github")
    upgrade(copy)
    assert not (copy / ".github").exists()


def test_stopped_at_any_write_and_run_again_it_ends_the_same(copy, tmp_path, monkeypatch):
    write(copy, {"docs/same.md": "Mine"})
    edit(copy / "mkdocs.yml", "  - Rules:", "  - mine.md\n  - Rules:")
    whole = shutil.copytree(copy, tmp_path / "whole")
    upgrade(whole)
    for stop in itertools.count():
        stopped, steps = shutil.copytree(copy, tmp_path / str(stop)), itertools.count()

        def failing(real, steps=steps, stop=stop):
            def step(*given, **options):
                if next(steps) == stop:
                    raise KeyboardInterrupt
                return real(*given, **options)

            return step

        with monkeypatch.context() as patch:
            for owner, name in ((os, "fsync"), (Path, "replace"), (Path, "unlink"), (Path, "rmdir"), (Path, "mkdir")):
                patch.setattr(owner, name, failing(getattr(owner, name)))
            try:
                Upgrade(stopped, NEW).carry_out()
                break
            except KeyboardInterrupt:
                pass
        upgrade(stopped)
        assert contents(stopped) == contents(whole)
    assert stop > 20


@pytest.mark.parametrize(
    ("path", "content", "reason"),
    [
        ("mkdocs.yml", b"plugins: [pyrules]\nnav:\n\t- a.md", "mistake near line 3"),
        ("mkdocs.yml", b"plugins: [pyrules]\nplugins: []", "sets plugins twice"),
        ("mkdocs.yml", b"plugins: [pyrules]\nsite_name: Zo\xeb", "not saved as UTF-8"),
        ("mkdocs.yml", b"site_name: Another site", "not a handbook"),
        (".pyrules.json", b"<<<<<<< HEAD", "damaged"),
        (".pyrules.json", b'{"format": 1, "files": []}', "damaged"),
        (".pyrules.json", b'{"format": 2}', "later release"),
        (".pyrules.json", NEWER.record().written(), "is at release 2.0.0"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(copy, path, content, reason):
    (copy / path).write_bytes(content)
    before = contents(copy)
    with pytest.raises(RulesError, match=reason):
        upgrade(copy)
    assert contents(copy) == before


def test_a_record_cannot_have_other_files_or_folders_removed(copy, tmp_path):
    write(tmp_path, {"notes.md": "Mine"})
    (tmp_path / "empty").mkdir()
    (copy / "art").mkdir()
    others = dict.fromkeys(("../notes.md", "docs/../../empty/a.md", "art/a.png"), b"Mine")
    (copy / ".pyrules.json").write_bytes(OLD._replace(files=OLD.files | others).record().written())
    upgrade(copy)
    assert all(path.exists() for path in (tmp_path / "notes.md", tmp_path / "empty", copy / "art"))
