"""The route that needs no terminal: each workflow's own commands, run on a fresh clone of a fork."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

import pytest
import yaml

from tests.copies.making import OFFLINE_PIP, bare_python, commit, edit, git, repository, write
from tests.hosting import BUILD_ENVIRONMENT

ADDRESS = "https://mab.example.com/delve"


class Job:
    """A run of a workflow. It skips GitHub's own actions, and `gh` only notes its arguments and names the parent."""

    def __init__(self, fork, workflow, parent="", *, is_fork=True):
        self.scratch = Path(tempfile.mkdtemp(dir=fork.parent))
        self.clone = self.scratch / "clone"
        git("clone", fork, self.clone, cwd=self.scratch)
        self._tools = bare_python(self.scratch / "python").parent
        programs = {name: f'exec "{self._tools}/python" -P -m {name} "$@"' for name in ("pip", "mkdocs")}
        for name, line in (programs | {"gh": f'echo "$@" >> "{self.scratch}/gh"; echo "{parent}"'}).items():
            write(self._tools, {name: f"#!/bin/sh\n{line}\n"})
            (self._tools / name).chmod(0o755)
        self._values = {"steps.pages.outputs.base_url": ADDRESS, "github.event.repository.fork": is_fork}
        [job] = yaml.safe_load((self.clone / ".github/workflows" / workflow).read_bytes())["jobs"].values()
        for step in job["steps"]:
            if "run" in step and ("if" not in step or self._value(step["if"])):
                self._run(step)

    def _value(self, expression):
        for choice in expression.split("||"):
            terms = map(str.strip, choice.split("&&"))
            if all(values := [term[1:-1] if "'" in term else self._values.get(term) for term in terms]):
                return values[-1]
        return ""

    def _run(self, step):
        write(self.scratch, {"output": ""})
        runner = {
            "PATH": f"{self._tools}{os.pathsep}{os.environ['PATH']}",
            "RUNNER_TEMP": str(self.scratch),
            "GITHUB_OUTPUT": str(self.scratch / "output"),
            "GITHUB_STEP_SUMMARY": str(self.scratch / "summary"),
            "GITHUB_REPOSITORY": "mab/delve",
            "GITHUB_ACTOR": "mab",
            "GITHUB_REF_NAME": "main",
        }
        own = {
            name: re.sub(r"\$\{\{(.*?)}}", lambda found: self._value(found[1]), value)
            for name, value in step.get("env", {}).items()
        }
        environment = os.environ | OFFLINE_PIP | BUILD_ENVIRONMENT | runner | own
        done = subprocess.run(
            ["bash", "-ec", step["run"]], cwd=self.clone, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        for name, value in (line.split("=", 1) for line in self.read("output").splitlines()):
            self._values[f"steps.{step['id']}.outputs.{name}"] = value

    def read(self, path):
        return (self.scratch / path).read_text("utf-8")


@pytest.fixture
def original(tmp_path):
    return repository(tmp_path / "original")


@pytest.fixture
def fork(original, tmp_path):
    git("clone", "--bare", original, "fork", cwd=tmp_path)
    return tmp_path / "fork"


def assert_is_the_dms_handbook(job):
    front = job.read("clone/site/index.html")
    for expected in ("Deep Delve", 'href="campaign/mine/"', "The old mine", f'href="{ADDRESS}/"'):
        assert expected in front
    assert "You get 3 swaps" in job.read("clone/site/campaign/mine/index.html")
    assert not (job.clone / "site/developers").exists()
    assert not [
        page
        for page in job.clone.glob("site/**/*.html")
        if re.search('href="[./]*developers/', page.read_text("utf-8"))
    ]


def test_a_fork_is_edited_published_upgraded_and_published_again(original, fork, tmp_path):
    git("clone", fork, editor := tmp_path / "editor", cwd=tmp_path)
    edit(editor / "mkdocs.yml", "Player's Handbook", "Deep Delve")
    mine = "# The old mine\n\nYou get {{ swaps }} swaps. [How?](../developers/api.md)"
    write(editor, {"docs/house-rules.toml": "characters.swaps = 3", "docs/campaign/mine.md": mine})
    commit(editor)
    git("push", cwd=editor)
    assert_is_the_dms_handbook(Job(fork, "pages.yml"))

    # A release that a plain merge could not take: it changes the lines that the DM changed.
    edit(original / "mkdocs.yml", "Player's Handbook", "Players' Handbook")
    edit(original / "mkdocs.yml", "      - rolls/log.md\n", "      - rolls/log.md\n      - rolls/luck.md\n")
    edit(original / ".github/workflows/pages.yml", "Publish the handbook", "Publish")
    edit(original / "docs/rolls/log.md", "\n# ", "\nA later fix.\n\n# ")
    write(original, {"docs/house-rules.toml": "## New notes", "docs/rolls/luck.md": "# Pushing your luck"})
    commit(original)
    upgrade = Job(fork, "upgrade.yml", parent=original)
    assert "docs/house-rules.toml (the standard one has changed)" in upgrade.read("summary")
    assert "workflow run pages.yml" in upgrade.read("gh")
    # GitHub would refuse the push otherwise.
    assert git("diff", "--name-only", "main~", "main", "--", ".github/workflows", cwd=fork) == ""

    published = Job(fork, "pages.yml")
    assert_is_the_dms_handbook(published)
    assert ".github/pyrules-" in published.read("clone/.github/requirements.txt")
    assert "A later fix." in published.read("clone/site/rolls/log/index.html")
    assert "Pushing your luck" in published.read("clone/site/index.html")


def test_the_original_keeps_its_pages_for_developers(original):
    assert "Architecture" in Job(original, "pages.yml", is_fork=False).read(
        "clone/site/developers/architecture/index.html"
    )


def test_with_no_release_to_take_it_says_why(original, fork):
    assert "already have the latest" in Job(fork, "upgrade.yml", parent=original).read("summary")
    with pytest.raises(AssertionError, match="This is not a fork"):
        Job(fork, "upgrade.yml")
