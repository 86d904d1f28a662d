"""Named in mkdocs.yml, so that whatever builds the site imports it first, before any theme or plugin."""

import os
import sys

BUILDER = "mkdocs"

# Material's notice invites the DM to Zensical, and is printed as the theme is imported.
os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")

if "zensical" in sys.modules:
    sys.exit("Zensical cannot build this handbook: it skips the pyrules plugin, which makes the rollers. Use mkdocs.")
