"""The manual's list of widgets and fields, written from their definitions."""

import inspect
import re

from pyrules.widgets import all_kinds, widget_class
from pyrules.widgets.core.widget import Campaign


def widgets(campaign: Campaign) -> str:
    """Markdown, with a section for each widget."""
    return "\n\n".join(_section(campaign, kind) for kind in all_kinds())


def _section(campaign: Campaign, kind: str) -> str:
    widget = widget_class(kind)
    lines = [f"### `{kind}` {{ #widget-{kind} }}", "", inspect.getdoc(widget) or "", ""]
    # The class's own list leaves out what only a reader fills in, such as the sheet's corrections.
    for field in widget.fields:
        # A contest's later sides repeat the fields of its first.
        if not re.fullmatch(r"\w+[2-9]", field.name) or kind != "contest":
            default = field.initial(campaign.rules)
            about = field.describe(campaign.rules) + (f". Default: `{default}`" if default else "")
            lines.append(f"- `{field.name}`: {about}.")
    return "\n".join(lines)
