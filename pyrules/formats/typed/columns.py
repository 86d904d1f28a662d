"""Tables with a character in each column, turned so that each has a row."""

import re
from itertools import groupby

from pyrules.formats.typed import chat, names
from pyrules.formats.typed.line import Line
from pyrules.formats.typed.tables import SEPARATORS, cells
from pyrules.formats.typed.vocabulary import SCORE_WORDS, TOPICS, Vocabulary, has

# What heads the columns of one character's table, where a party's has names.
_NOT_NAMES = (
    rf"{SCORE_WORDS}|{TOPICS}|bonus|adj\w*|base|current|now|full|temp|total|original|effects?|check|target"
    r"|rating|half|final"
)
_FEWEST_CELLS = 3


def turned(words: Vocabulary, lines: list[Line]) -> list[Line]:
    strengths = (line.text for line in lines if re.match(r"(?i)\W*str(?:ength)?\b", line.text))
    wide = (each for text in strengths for each in SEPARATORS if len(cells(text, each)) >= _FEWEST_CELLS)
    separator = next(wide, None)
    if not separator:
        return lines
    result = []
    for _, run in groupby(lines, lambda line: len(cells(line.text, separator))):
        top, *others = run
        table = [[cell.replace("\t", " ") for cell in cells(line.text, separator)] for line in (top, *others)]
        if _is_party(words, table):
            table[0][0] = table[0][0] if words.key(table[0][0]) else "Name"
            result += [top._replace(text="\t".join(column)) for column in zip(*table, strict=True)]
        else:
            result += [top, *others]
    return result


def _is_party(words: Vocabulary, table: list[list[str]]) -> bool:
    return (
        len(table[0]) >= _FEWEST_CELLS
        and words.has_all_six([words.key(names.tidy(chat.unmarked(row[0]))) for row in table[1:]])
        and all(names.is_name(cell) and not has(_NOT_NAMES, cell) for cell in table[0][1:])
    )
