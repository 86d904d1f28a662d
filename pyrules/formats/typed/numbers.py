"""Finding the numbers on a line, and the labels that they belong to."""

import re
from typing import NamedTuple

from pyrules.formats.typed import chat
from pyrules.formats.typed.vocabulary import LETTER, Vocabulary, has

# Not an ordinal, dice or a percentage. "15.5" is one number, but "15.9.12" is three.
NUMBER = (
    r"(?:(?<![\w-])-|\+)?(?<!\d)(?<!\d(?-i:d))\d{1,9}(?:(?<!\d\.\d)(?<!\d\.\d\d)\.\d+(?!\.\d))?"
    r"(?!\d|%|(?-i:d)\d|(?:st|nd|rd|th)\b)"
)
# Exceptional Strength, in AD&D: 18/76, 18/00 or 18(76).
EXCEPTIONAL = r"(?<!\d)18(?:(?:/| / (?!1?\d\b))(?:\d\d|100)(?!\d)%?| ?[(\[](?:\d\d|100)%?[)\]])"
SCORE = rf"(?:{EXCEPTIONAL}|{NUMBER})"
LARGEST_MODIFIER = 6
SCORES = 6
_BRACKETS = re.compile(r"[(\[](?:[^()\[\]]|(?<=[^(\[])\([^()\[\]]*\))*[)\]]")
# The working of "STR: 3d6 (4, 6, 6) = 16", up to its result.
_WORKING = re.compile(
    r"(?<![\w+])(?:[34]d6\w{0,3}\s*)?(?:[34]d6\w{0,3}|[(\[]?[1-6](?:\s*[+,]\s*[1-6]){2,3}[)\]]?)\s*(?:=|->|→)(?=\s*\d)"
    r"|\b3d6(?= ?\(\d\d?\))"
)
_MARKS = "p|pr|prime|primary"
_MODIFIER = r"(?:mod\w*:?\s*)?(?:[+±-]\s*\d+|[0-6]|-)(?:\s*mod\w*)?"


class Pair(NamedTuple):
    label: str
    number: str
    start: int
    end: int


def take_notes(words: Vocabulary, text: str) -> tuple[list[str], str]:
    """The notes in brackets, as in "15 (+1 HP)", and the text without them. A bare modifier is not worth noting."""
    notes = []

    def take(found: re.Match[str]) -> str:
        inside, before = found[0][1:-1].strip(), text[: found.start()].rstrip()
        after_number = bool(re.search(r"\d%?$", before[-2:]))
        if re.fullmatch(_MODIFIER, inside, re.IGNORECASE):
            return chat.blank(found) if after_number or inside[0] not in "123456" else found[0]
        holds_scores = re.fullmatch(r"\d[\d\s,%]*", inside) or re.search(rf"(?i){words.label}[\s:]*\d", inside)
        is_full_hit_points = re.fullmatch(r"(?i)max:? ?\d+", inside) and re.search(r"(?i)(hp|points)\W*\d+$", before)
        # As in "STR (prime) 16".
        is_mark = has(_MARKS, inside) and len(inside.split()) == 1 and re.search(rf"(?i){words.label}$", before[-20:])
        if holds_scores or is_full_hit_points or not (after_number or is_mark or inside[:1] in "+-"):
            return found[0]
        notes.append(found[0])
        return chat.blank(found)

    text = _WORKING.sub(chat.blank, text)
    return notes, _BRACKETS.sub(take, text)


def pairs(words: Vocabulary, text: str) -> list[list[Pair]]:
    """The best ways to pair labels with numbers: as in "STR 15" or "15 STR". There are two only if they fit as well."""
    if not (re.search(r"\d", text) and re.search(words.any_label, text, re.IGNORECASE)):
        return [[]]
    text = _without_repeated_labels(words, text)
    short = _paired(words.any_label, text)
    if len(short[0]) >= len(words.abilities) and words.has_all_six(words.keys([pair.label for pair in short[0]])):
        long = _paired(words.label, text)
        return long if words.has_all_six(words.keys([pair.label for pair in long[0]])) else short
    # In a stat block, "D 1-8" is damage and "S 16" a save. So short labels count only as a run of six.
    for start in range(len(short[0]) - len(words.abilities) + 1):
        run = short[0][start : start + len(words.abilities)]
        labels = [pair.label for pair in run]
        if len(set(labels)) == len(run) and min(map(len, labels)) < 3 and words.has_all_six(words.keys(labels)):
            return [run]
    return _paired(words.label, text)


def _without_repeated_labels(words: Vocabulary, text: str) -> str:
    """A label that is given in full and then short, as in "Strength (STR)", is one label."""
    for found in re.finditer(rf"(?i)({words.label})(?=([\s(]{{1,4}}({words.label})\)?))", text):
        if words.key(found[1]) == words.key(found[3]):
            text = text[: found.end()].ljust(found.end(2)) + text[found.end(2) :]
    return text


def _paired(label: str, text: str) -> list[list[Pair]]:
    gap = r"(?:[\W_]|\b(?:is|of|score)\b){0,60}?(?:[+-]\d[ (|]{1,3}(?=\d))?"
    forms = (
        rf"(?P<label>{label}){gap}(?P<number>{SCORE})",
        rf"(?P<number>{SCORE})(?: [+-]\d| 0)?[\W_]{{0,20}}?(?P<label>{label})",
    )
    ways = [list(re.finditer(form, text, re.IGNORECASE)) for form in forms]
    fits = [_fit(way) for way in ways]
    return [
        [Pair(found["label"], found["number"], *found.span()) for found in way]
        for way, fit in zip(ways, fits, strict=True)
        if fit == max(fits)
    ]


def _fit(way: list[re.Match[str]]) -> tuple[int, ...]:
    """Better is more different labels and then, in a list, less left at its ends, and fewer commas inside pairs."""
    if len(way) <= 1:
        return (len(way),)
    ends = way[0].string[: way[0].start()], way[0].string[way[-1].end() :]
    loose = sum(bool(re.search(r"[^\W_]", end)) for end in ends)
    parted = sum(bool(re.search(r"[,;/•]", found[0])) for found in way)
    return len({found["label"].lower() for found in way}), -loose, -parted


def bare(text: str) -> tuple[int, list[str]]:
    """Where the numbers that end a line start, and those numbers."""
    # They start after the last word, and any number that a colon or a bracket ties to it, as in "NPC 2:".
    lead = re.match(rf".*{LETTER}(?!{LETTER})(?<!\band)\d*(?:[^:=]*[:=](?=.*\d)|[\d\s]*\))?", text)
    start = lead.end() if lead else 0
    # Where slashes part all the numbers, 18/13 is two of them.
    number = re.compile(SCORE if text.count("/", start) <= 1 else NUMBER)
    found = list(number.finditer(text, start))
    values = [each[0] for each in found]
    # As in "16 +2 9 +0 …", where each score has its modifier after it.
    if len(values) > 2 and are_modifiers(values[1::2]) and len(values) % 2 == 0 and not are_modifiers(values):
        values = values[::2] if all(value[0] in "+-0" for value in values[1::2]) else values
    # Or only those scores that have one.
    unsigned = [value for value in values if not is_modifier(value)]
    if len(unsigned) == SCORES and not is_modifier(values[0]) and not are_modifiers(values):
        values = unsigned
    return found[0].start() if found else len(text), values


def is_modifier(number: str) -> bool:
    """Whether a number has a sign, and is too small for that to be a slip."""
    return bool(re.fullmatch(r"[+-]0?\d", number)) and (number[0] == "-" or int(number) <= LARGEST_MODIFIER + 1)


def are_modifiers(numbers: list[str]) -> bool:
    signed = [number for number in numbers if is_modifier(number)]
    return bool(signed) and all(number in signed or re.fullmatch("[0-6]", number) for number in numbers)
