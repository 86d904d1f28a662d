"""The rules in force as values for a page's `{{ }}`, and the parts of pages that are written from them."""

from markupsafe import Markup

from pyrules.rules import Rules
from pyrules.settings import writing
from pyrules.settings.declarations import SECTIONS, SETTINGS, in_section


def values(rules: Rules) -> dict[str, object]:
    return {setting.key: getattr(rules, setting.key) for setting in SETTINGS if not setting.getter} | {
        "skills": rules.skills,
        "campaign_dice": rules.dice,
        "settings_reference": lambda section: Markup(_reference(section)),
    }


def _reference(section: str) -> str:
    """Markdown for the manual: each setting of a section with its standard value, or else an example."""
    declared = in_section(section)
    paragraphs = [SECTIONS[section].help]
    if all(setting.key and setting.default not in (None, "") for setting in declared):
        paragraphs += [f"These go under `[{section}]`. Each is shown with its standard value."]
        paragraphs += [
            f"`{setting.key} = {writing.toml_value(setting.default)}`\n: {writing.guidance(setting)}"
            for setting in declared
        ]
    else:
        paragraphs += [setting.help for setting in declared if len(declared) == 1]
        lines = f"[{section}]\n{''.join(map(writing.example, declared))}"
        # Fenced code has already been set aside when a page's values are filled in.
        paragraphs += [Markup('<div class="highlight"><pre><code>{}</code></pre></div>').format(lines)]
    return "\n\n".join(filter(None, paragraphs))
