"""Tables with a character in each row, from Markdown or a spreadsheet."""

import re
from typing import NamedTuple

from pyrules.formats import files
from pyrules.formats.typed import chat, details, names, numbers
from pyrules.formats.typed.classify import NO_HARM
from pyrules.formats.typed.line import Kind, Line, Name, Rank, Value
from pyrules.formats.typed.vocabulary import DETAILS, LETTER, TOTALS, Vocabulary, has, only

SEPARATORS = (r"\t", r"\|", ";", ",", " {2,}")
# The totals of more rows than this are too high for scores, so they are refused.
_MOST_ROWS_ADDED = 12
# A row may stop short of these. Had it lost an earlier cell instead, words would land among its scores and be refused.
_WORDED_COLUMNS = "notes?|comments?|gear|equipment|items|spells|languages|description|background|status"
_ROWS_UNDER_SCORES = "saves?|saving throws?|current|temp|checks?"
_SHORTEST_HEADINGS = len("HP,AC")


class _Table(NamedTuple):
    separator: str
    headings: list[str]
    keys: list[str]


def with_rows_read(words: Vocabulary, lines: list[Line]) -> list[Line]:
    """The lines, with each table's headings and rows classified."""
    result: list[Line] = []
    table, characters = None, 0
    for line in lines:
        if table and (row := _row(words, table, line, result)):
            result.append(row)
            characters += row.kind is Kind.WHOLE
            if characters > files.MOST_CHARACTERS:
                raise line.refusal(files.TOO_MANY)
        elif found := _table(words, line):
            table = found
            has_scores = words.has_all_six(table.keys)
            result.append(line._replace(kind=Kind.HEADINGS if has_scores else Kind.OTHER, lead=line.text))
        else:
            result.append(line)
            table = table if table and words.has_all_six(table.keys) and not _heads_another(table, line) else None
    return result


def _heads_another(table: _Table, line: Line) -> bool:
    """Whether a line is the headings of some other table, whose rows are then none of this one's."""
    worded = {cell for cell in cells(line.text, table.separator) if re.search(LETTER, cell)}
    return len(worded) >= numbers.SCORES and not re.search(r"(?<!\w)\d", line.text)


def cells(text: str, separator: str) -> list[str]:
    """A row's cells. `separator` is a pattern. A Markdown row may have its outer bars or not."""
    text = re.sub(r"^\s*\||\|\s*$", "", text) if separator == r"\|" else text.strip(" ")
    found = re.findall(rf'( *"(?:[^"]|"")*" *|.*?)(?:{separator}|\n)', text + "\n")
    return [cell.strip(" *\t") for cell in found]


def _table(words: Vocabulary, line: Line) -> _Table | None:
    """The table that a line heads: one of all six scores, or one of details such as hit points."""
    if len(line.text) < _SHORTEST_HEADINGS or re.search(r"(?<!\w)\d", line.text):
        return None
    for separator in SEPARATORS:
        if not re.search(separator, line.text):
            continue
        headings = [names.tidy(chat.unmarked(cell)) for cell in cells(line.text, separator)]
        keys = words.keys(
            [
                re.sub(r"\s*\(.*\)| score$|^(?:what is )?your |\?$", "", heading, flags=re.IGNORECASE)
                for heading in headings
            ]
        )
        of_details = {"hit_points", "armor_class"} <= set(keys) and not words.abilities & set(keys)
        if words.has_all_six(keys) or of_details:
            return _Table(separator, headings, keys)
    return None


def _row(words: Vocabulary, table: _Table, line: Line, above: list[Line]) -> Line | None:
    row = cells(line.text, table.separator)
    # Spreadsheets drop empty cells at the end of a row, or add some.
    while len(row) > len(table.keys) and not row[-1]:
        row.pop()
    row += [""] * sum(not heading or has(_WORDED_COLUMNS, heading) for heading in table.headings[len(row) :])
    if len(row) != len(table.keys):
        return None
    given = [Value(key, names.tidy(cell) if '"' in cell else cell) for key, cell in zip(table.keys, row, strict=True)]
    scores = [value for value in given if value.key in words.rules.parents]
    others = [(heading, value) for heading, value in zip(table.headings, given, strict=True) if value not in scores]
    typed = " ".join(value.text for value in scores or given)
    if not re.search(r"(?<!\w)\d", typed) or (scores and re.search(rf"(?i){words.label}\W*\d", typed)):
        return None
    label = next((names.tidy(value.text) for _, value in others if re.search(LETTER, value.text)), "")
    if TOTALS.fullmatch(label) or (above[-1].kind is not Kind.HEADINGS and only(_ROWS_UNDER_SCORES, label)):
        return line._replace(kind=Kind.OTHER)
    if any(value.key == "harm" and value.text.strip("0-") for value in given):
        raise line.unreadable(NO_HARM)
    line = _with_scores(words, _with_others(line, others), scores)
    if not line.name.text and _adds_up(line, above):
        return Line(line.number, line.text, kind=Kind.OTHER)
    texts = [score.text for score in line.scores]
    is_unsigned = above[-1].kind is Kind.WHOLE and "0" in texts and set(texts) <= set("01234")
    if not line.name.text and (numbers.are_modifiers(texts) or is_unsigned):
        return line._replace(kind=Kind.MODIFIERS)
    return line._replace(kind=Kind.WHOLE if scores else Kind.OTHER)


def _with_scores(words: Vocabulary, line: Line, given: list[Value]) -> Line:
    scores, left_out = [], list(line.left_out)
    for key, cell in given:
        notes, text = numbers.take_notes(words, chat.unmarked(cell))
        if number := re.fullmatch(rf"\s*({numbers.SCORE})(?:[\s/]+(?:[+-]\d|0))?\s*", text):
            scores.append(Value(key, number[1]))
            left_out += notes
        elif cell.strip("-—–") or key in words.abilities:
            raise line.unreadable(f"It has no number for {key.title()}, or more than one.")
    return line._replace(scores=tuple(scores), left_out=tuple(left_out))


def _with_others(line: Line, others: list[tuple[str, Value]]) -> Line:
    filled = [(heading, value) for heading, value in others if value.text.strip("-—–")]
    name, found, left_out = _name(others), list[Value](), []
    for heading, (key, text) in filled:
        read = details.take(chat.unmarked(f"{heading}: {text}"))[0] if key in DETAILS else ()
        found += read
        if not read and heading and names.tidy(text) != name.text:
            left_out.append(f"{heading}: {text}")
    return line._replace(name=name, details=tuple(found), left_out=tuple(left_out))


def _name(others: list[tuple[str, Value]]) -> Name:
    """From the Character column, or else Name, or else the first with words in it. The Player column comes last."""
    columns = {value.key: names.tidy(value.text) for _, value in reversed(others) if value.text}
    if name := columns.get("character") or columns.get("name"):
        both = "character" in columns and "name" in columns
        return Name(name, Rank.BESIDE if both else Rank.STATED)
    unknown = [value.text for _, value in others if not value.key and re.search(LETTER, value.text)]
    if unknown and not any(value.key in ("character", "name") for _, value in others):
        is_first = unknown[0] in [value.text for _, value in others[:2]]
        return names.guess(unknown[0], Rank.BESIDE if is_first else Rank.LAST_RESORT)
    return names.guess(columns.get("player", ""), Rank.BESIDE)


def _adds_up(row: Line, above: list[Line]) -> bool:
    """Whether a row holds the totals of the rows over it."""
    rows: list[Line] = []
    for line in reversed(above[-_MOST_ROWS_ADDED:]):
        if line.kind is not Kind.WHOLE:
            break
        rows.append(line)
    columns = zip(*([score.text for score in each.scores] for each in rows), strict=False)
    totals = [str(sum(int(text) for text in column if text.isdecimal())) for column in columns]
    return len(rows) > 1 and totals == [score.text for score in row.scores]
