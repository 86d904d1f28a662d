"""`%% private notes %%`, which are cut from a page before anything else reads it."""

import re
from collections.abc import Iterator

FENCED_CODE = r"^[ \t>]*(?P<fence>`{3,}|~{3,})(?P<language>[^`\n]*)\n(?s:.*?)^[ \t>]*(?P=fence)[ \t]*$"
_INLINE_CODE = r"(?<!`)(?P<ticks>`+)[^`\n]+(?P=ticks)(?!`)"
# "d%%" is a way to write percentile dice.
_OPENING = r"(?<!\b[dD])(?<!\d[dD])%%"
_NOTE = re.compile(rf"{_OPENING}(?s:.*?)%%")
# In a Mermaid diagram, %% starts a one-line comment and %%{ a setting.
_NOTE_IN_DIAGRAM = re.compile(r"(?<!\})%%(?!\{).*")
# Code is matched whole, and stays as it is written: Obsidian shows %% there too.
_PART = re.compile(
    rf"(?P<note>{_NOTE.pattern})|(?P<unclosed>(?<!\d){_OPENING})|{FENCED_CODE}|{_INLINE_CODE}", re.MULTILINE
)


class UnclosedNoteError(ValueError):
    """Hiding the rest of the page would not be safe: one missing %% turns every later note inside out."""

    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line


def public_lines(text: str) -> list[tuple[int, str]]:
    """The lines without their notes, each with its number in `text`.

    A line that held only a note is dropped, since a blank one would end its table or paragraph.
    """
    notes = _notes(text)
    note = next(notes, None)
    lines, number, start = [], 1, 0
    while start <= len(text):
        first, pieces = number, []
        while note and text.find("\n", start, note.start()) < 0:
            pieces.append(text[start : note.start()])
            number += note[0].count("\n")
            if not "".join(pieces).strip():
                first = number
            start, note = note.end(), next(notes, None)
        if (end := text.find("\n", start)) < 0:
            end = len(text)
        line = _joined([*pieces, text[start:end]])
        if not pieces or not re.fullmatch(r"[\s>]*(?:[-*+]|\d+[.)])?\s*", line):
            lines.append((first, line))
        number, start = number + 1, end + 1
    return lines


def _joined(pieces: list[str]) -> str:
    """Without the spaces that a note would leave behind, which could indent the line or break it."""
    line = pieces[0]
    for piece in pieces[1:]:
        line += piece.lstrip() if not line or line[-1].isspace() else piece
    return line.rstrip() if len(pieces) > 1 and not pieces[-1].strip() else line


def _notes(text: str) -> Iterator[re.Match[str]]:
    for part in _PART.finditer(text):
        if part["unclosed"]:
            raise UnclosedNoteError(text.count("\n", 0, part.start()) + 1)
        if part["note"]:
            yield part
        elif (part["language"] or "").strip() == "mermaid":
            yield from _NOTE_IN_DIAGRAM.finditer(text, *part.span())
