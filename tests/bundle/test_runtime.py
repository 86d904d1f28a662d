"""What the browser is sent of Python, and when that is compiled."""

import ast
import json
import shutil
import sys
import zlib
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from pyrules.errors import RulesError
from pyrules.rules_file import load_settings
from pyrules.site.bundle import npm, runtime
from pyrules.site.bundle.assets import Assets
from tests.environment import ROOT
from tests.hosting import BUILD_ENVIRONMENT

CACHE = Path(BUILD_ENVIRONMENT["PYRULES_CACHE"])
# Imported inside a function that only the build calls.
NEVER_IN_THE_BROWSER = {"pkgutil"}


@pytest.fixture(scope="module")
def shipped():
    """The modules in each zip."""
    modules = {}
    for name, packed in runtime.archives(CACHE).items():
        with ZipFile(BytesIO(zlib.decompress(packed))) as archive:
            modules[name] = set(archive.namelist())
    return modules


def test_the_pinned_pyodide_has_its_guard_for_iphones():
    pyodide = npm.fetch(npm.PYODIDE, CACHE)
    for script in ("pyodide.mjs", "pyodide.asm.mjs"):
        assert "/iPad|iPhone|iPod/.test(navigator.userAgent)" in (pyodide / script).read_text("utf-8")


def test_only_compiled_code_ships_and_late_packages_are_apart(shipped):
    assert all(name.endswith(".pyc") for names in shipped.values() for name in names)
    assert {name.partition("/")[0] for name in shipped["engine"]} == set(runtime.ENGINE)
    assert not any(name.startswith((*runtime.LATE, "tomllib")) for name in shipped["stdlib"])


def test_the_trimmed_library_has_all_that_the_engine_imports_inside_functions(shipped):
    """Tracing cannot see those imports, so each has to be named in ON_RARE_PATHS."""
    wanted = set()
    for name in shipped["engine"]:
        if name.startswith("pyrules/") and name.removesuffix("c") not in runtime.STAND_INS:
            for node in ast.walk(ast.parse((ROOT / name.removesuffix("c")).read_bytes())):
                if isinstance(node, ast.Import | ast.ImportFrom) and node.col_offset:
                    wanted |= {node.module} if isinstance(node, ast.ImportFrom) else {each.name for each in node.names}
    library = {name.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".") for name in shipped["stdlib"]}
    standard = {name for name in wanted if name.partition(".")[0] in sys.stdlib_module_names}
    assert standard - library == NEVER_IN_THE_BROWSER


@pytest.mark.usefixtures("shipped")
def test_a_house_rule_changes_one_small_file_and_compiles_nothing(rules_file, monkeypatch):
    def assets(house_rules):
        return Assets(CACHE, (load_settings(house_rules), load_settings()), "Handbook", offline=False)

    before = assets(None)
    monkeypatch.delattr(npm, "run")
    after = assets(rules_file("[checks]\nmodifier_on_checks = true"))
    path, size = json.loads(after.config)["downloads"]["rules"]
    assert after.files.keys() - before.files.keys() == {path}
    assert size < 10_000


def test_compiling_without_node_says_what_to_install(tmp_path, monkeypatch):
    pyodide = npm.fetch(npm.PYODIDE, CACHE)
    shutil.copytree(pyodide, tmp_path / pyodide.name)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(RulesError, match=r"needs node, which was not found\. Install Node\.js"):
        runtime.archives(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == [pyodide.name]
