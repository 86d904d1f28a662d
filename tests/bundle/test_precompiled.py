"""What the build records in Pyodide's imports gives the same results when it is played back."""

import marshal
import re

import pytest

from pyrules.site.bundle import precompiled


@pytest.fixture
def replay(monkeypatch):
    """Records now, and when it is called becomes the browser."""
    monkeypatch.setattr(precompiled, "known", {})

    def switch():
        precompiled.known = marshal.loads(marshal.dumps(precompiled.known))
        monkeypatch.setattr(precompiled, "is_recording", False)

    return switch


def test_a_recorded_pattern_is_not_compiled_again_and_keeps_its_flags_and_groups(replay):
    pattern = r"(?P<count>\d+)d(?P<sides>[é%]|\d+)"
    precompiled.patterns(re._compiler.compile)(pattern, re.IGNORECASE)
    replay()
    recalled = precompiled.patterns(lambda *_: pytest.fail("compiled again"))(pattern, re.IGNORECASE)
    assert recalled == re.compile(pattern, re.IGNORECASE)
    assert recalled.fullmatch("3DÉ").groupdict() == {"count": "3", "sides": "É"}


def test_what_was_not_recorded_is_compiled_as_usual_and_is_not_kept(replay):
    compile_pattern = precompiled.patterns(re._compiler.compile)
    compile_pattern("d", re.IGNORECASE)
    assert precompiled.eval("sides + 1", {"sides": 6}) == 7
    replay()
    assert compile_pattern("d").match("D") is None
    assert precompiled.eval("sides + 1", {"sides": 20}) == 21
    precompiled.exec("total = 3", namespace := {})
    assert namespace["total"] == 3
    assert len(precompiled.known) == 2
