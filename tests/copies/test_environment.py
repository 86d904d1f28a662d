"""The README's commands, up to the point where they install."""

import os

from tests import environment


def test_python_is_linked_into_the_environment_since_a_copy_of_some_does_not_start(tmp_path, monkeypatch):
    python = tmp_path / environment.PYTHON.relative_to(environment.VENV)
    for name, value in {"VENV": tmp_path, "PYTHON": python, "run": lambda *_: None}.items():
        monkeypatch.setattr(environment, name, value)
    monkeypatch.setattr("venv.EnvBuilder._setup_pip", lambda *_: None)
    environment.prepare(".", "serve")
    assert python.is_symlink() == (os.name != "nt")
