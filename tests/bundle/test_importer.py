"""Importing from packs that arrive at different times."""

import marshal
import sys

from pyrules.site.bundle import importer


def compiled(source):
    return marshal.dumps(compile(source, "packed", "exec"))


def test_a_package_that_had_to_wait_for_a_later_pack_is_whole_at_the_second_try(monkeypatch):
    modules = {
        "early/__init__.pyc": compiled("import early.part\nimport tardy"),
        "early/part.pyc": compiled("word = 'whole'"),
        "tardy.pyc": "rest",
    }
    monkeypatch.setattr(importer, "_modules", modules)
    monkeypatch.setattr(sys, "meta_path", [importer.PackImporter(), *sys.meta_path])

    def ask(_request):
        return __import__("early").part.word

    try:
        assert importer.answer(ask, "") is None
        assert importer.wanted == "rest"
        modules["tardy.pyc"] = compiled("")
        assert importer.answer(ask, "") == "whole"
    finally:
        for name in ("early", "early.part", "tardy"):
            sys.modules.pop(name, None)
