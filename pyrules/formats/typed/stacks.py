"""Joining labels and numbers that stand on lines of their own, as they do when copied from a web page."""

import re
from itertools import pairwise

from pyrules.formats.typed import chat, details, numbers
from pyrules.formats.typed.line import Kind, Line
from pyrules.formats.typed.vocabulary import WORD, Vocabulary

# Each line is a letter: a Label, a Number, a Modifier, a Zero (which may be either), a Word, or x for anything else.
_LABELS_UNDER = r"(?<![LN])(?:[MZ]?N[MZ]?L[MZ]?){6,}(?![NL])"
_LABELS_OVER = r"(?:L[MZ]?N[MZ]?(?![NZ])|L[MZ](?![NZ]))"
_COLUMN_OF_HEADINGS = r"[LW]{6}(?=N)|(?<=N{6})L{6}"


def joined(words: Vocabulary, lines: list[Line]) -> list[Line]:
    lines = _with_words_joined(words, lines)
    shapes = "".join(_shape(words, line) for line in lines)
    spans: dict[int, int] = {}
    for found in re.finditer(f"({_LABELS_UNDER})|({_COLUMN_OF_HEADINGS})|{_LABELS_OVER}", shapes):
        start, end = found.span()
        if found[1]:
            spans |= {start + each.start(): start + each.end() for each in re.finditer("[MZ]?N[MZ]?L[MZ]?", found[1])}
        elif not found[2] or (found[2].count("L") > 1 and shapes[end : end + 2] != "NL"):
            spans[start] = end
        elif shapes[end : end + 2] != "NN":
            spans[end - 1] = end + 1
    return _with_short_labels_joined(words, _join(lines, spans, " "))


def _with_words_joined(words: Vocabulary, lines: list[Line]) -> list[Line]:
    """Join "Name" or "Class" to the words under it."""
    spans = {
        place: place + 2
        for place, (line, under) in enumerate(pairwise(lines))
        if re.fullmatch(r"(?i)\W*(?:character name|name|class|player|race|alignment)\W*", line.text)
        and not (under.after_gap or re.search(r"\d|:", under.text) or words.key(under.text))
    }
    return _join(
        [line._replace(text=line.text.strip(" :*")) if at in spans else line for at, line in enumerate(lines)],
        spans,
        ": ",
    )


def _shape(words: Vocabulary, line: Line) -> str:
    text = chat.unmarked(line.text).strip(" \t:|#")
    if line.kind is not Kind.UNREAD:
        return "x"
    if re.fullmatch(rf"(?i){words.any_label}|{details.LABEL}|(?-i:[A-Z]{{3}})", text):
        return "L"
    if re.fullmatch(r"\(?(?:[+-]\d|0)\)?", text):
        return "Z" if text == "0" else "M"
    if re.fullmatch(rf"{numbers.SCORE}(?:/\d+)?(?:\s*[(\[].*[)\]]|\s+[+-]\d)?|\(\d\d?\)", text):
        return "N"
    return "W" if re.fullmatch(WORD, text) else "x"


def _with_short_labels_joined(words: Vocabulary, lines: list[Line]) -> list[Line]:
    """A label such as "S" counts only among all six, so the lines that hold the six become one line."""
    pair = re.compile(rf"(?i)({words.any_label})\W{{0,9}}\d")
    texts = [chat.unmarked(line.text).lstrip(" \t|-•") for line in lines]
    labels = [pair.findall(text) if pair.match(text) else [] for text in texts]
    spans, size = {}, len(words.abilities)
    for start, first in enumerate(labels):
        for across in range(1, min(len(first), size // 2) + 1):
            end = start + size // across
            run = [label for each in labels[start:end] for label in each[:across]]
            if len(run) == size and not all(map(words.key, run)) and words.has_all_six(words.keys(run)):
                spans[start] = end
    return _join(lines, spans, ", ")


def _join(lines: list[Line], spans: dict[int, int], separator: str) -> list[Line]:
    """The lines, with each span of them made one. `spans` maps a start to its end."""
    result, start = [], 0
    while start < len(lines):
        end = spans.get(start, start + 1)
        texts = [line.text.strip() for line in lines[start:end]]
        result.append(lines[start]._replace(text=separator.join(texts)) if len(texts) > 1 else lines[start])
        start = end
    return result
