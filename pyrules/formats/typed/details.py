"""Class, level, hit points and armor class, wherever a block puts them."""

import re

from pyrules.formats.typed import chat
from pyrules.formats.typed.line import Value
from pyrules.formats.typed.vocabulary import CLASSES, DETAILS, LETTER, PEOPLES

_GAP = r"[\s:=|.\"]{0,12}(?:-\s+)?"
# The end of a whole number, unless that is the first of six scores, after a name such as Gold.
_END = r"(?![\d%]|d\d|[.,]\d{3}|(?:\W{1,3}\d\d?){5,}\W*$)"
_HIT_POINTS = rf"\d{{1,4}}{_END}(?: ?(?:/|of) ?\d{{1,4}}{_END}| ?\(max:? ?\d{{1,4}}\))?"
# A class runs up to the next label, and may have its level after it.
_CLASS = rf"{LETTER}(?:{LETTER}|[ /'-](?={LETTER})(?!\w+:|(?:str|int|wis|dex|con|cha)\w*\W+\d))*(?: \d\d?\b(?! ?\d))?"
_LABELS = "|".join(DETAILS.values())
_PATTERNS = (
    ("full_hit_points", rf"(?:{DETAILS['full_hit_points']}){_GAP}(\d{{1,4}}){_END}"),
    ("hit_points", rf"(?:{DETAILS['hit_points']}){_GAP}({_HIT_POINTS})"),
    ("hit_points", rf"(?:^|(?<=[,;(]))\s*({_HIT_POINTS}) ?(?:hp|hit points)\b"),
    ("armor_class", rf"(?:{DETAILS['armor_class']}){_GAP}(-?\d{{1,3}}{_END}(?: ?[(\[]-?\d{{1,2}}[)\]]|/\d{{1,2}})?)"),
    ("level", r"(\d{1,2})(?:st|nd|rd|th)[ -](?:level|lvl)\b(?!\s*(?:spell|:))"),
    ("level", rf"(?:{DETAILS['level']}){_GAP}(\d{{1,2}}){_END}(?!\s*spell|:\s*[a-z]+\s*(?:,|$))"),
    ("character_class", rf"(?<!armor )(?<!armour )(?:{DETAILS['character_class']})\s*[:=|\t][\s|\"]*({_CLASS})"),
    ("", rf"(?:xp|gold|gp){_GAP}(\d+)(?:[,/]\d{{3,}})*{_END}"),
)
# After these words, a label is about something else: "to hit AC 0", "social class", "+2 vs level 3 undead".
_OTHER_SENSES = "hit hits vs vs. versus against unarmored unarmoured rear touch social next spell caster"
_NOT_AFTER = "".join(rf"(?<!\b{re.escape(word)} )" for word in _OTHER_SENSES.split())
_FINDERS = [(key, re.compile(rf"(?<!{LETTER}){_NOT_AFTER}{pattern}", re.IGNORECASE)) for key, pattern in _PATTERNS]
LABEL = rf"(?:{_LABELS})"
_ANY = re.compile(rf"{LABEL}|xp|gold|gp", re.IGNORECASE)


def take(text: str) -> tuple[tuple[Value, ...], str]:
    """The details in some unmarked text, and the text with spaces in their place. A value with no key is left out."""
    values: list[Value] = []
    if not _ANY.search(text):
        return (), text
    for key, finder in _FINDERS:
        for found in finder.finditer(text):
            if key == "character_class" and (levelled := re.fullmatch(r"(.+) (\d+)", found[1])):
                values += [Value(key, levelled[1]), Value("level", levelled[2])]
            else:
                values.append(Value(key, found[1] if key else found[0]))
        text = finder.sub(chat.blank, text)
    return tuple(values), text


def from_calling(text: str) -> tuple[Value, ...]:
    """The class and any level in such words as "Human Fighter 3". An elf with no other class is an Elf."""
    classes = rf"\b((?:{CLASSES})(?:/(?:{CLASSES}))*)", rf"\b({PEOPLES})"
    for pattern in classes:
        if found := re.search(rf"{pattern}\b(?: (\d\d?)\b)?", text, re.IGNORECASE):
            return (Value("likely_class", found[1]), *([Value("level", found[2])] if found[2] else []))
    return ()
