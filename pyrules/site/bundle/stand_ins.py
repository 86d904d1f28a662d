"""What the browser gets in place of modules whose imports cost more than all that we use of them.

Check each whenever its package is upgraded. The patches that the worker makes are in scripts/pyodide-patches.js.
"""

STAND_INS = {
    # The event loop. Pyodide's core imports asyncio, but uses it only to await, which the engine never does.
    "asyncio/__init__.py": "",
    "pyodide/__init__.py": "",
    # The package installer, with shutil, tempfile and zipfile. Pyodide's start-up reads these three names.
    "pyodide/_package_loader.py": (
        "class Folder:\n def __str__(self): return '/lib'\n"
        "SITE_PACKAGES = DSO_DIR = Folder()\n"
        "def init_loaded_packages(): pass"
    ),
    # The public API, which imports the whole engine.
    "pyrules/__init__.py": "",
    # Image writers, with xml, email and http. The widgets draw the matrix themselves.
    "segno/writers.py": "",
}
