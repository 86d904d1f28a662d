"""Telling a name from the other words around scores."""

import re

from pyrules.formats.typed import chat
from pyrules.formats.typed.line import Name, Rank
from pyrules.formats.typed.vocabulary import CLASSES, DESCRIPTIONS, LETTER, PEOPLES, SCORE_WORDS, TOPICS, has, only

STATED = re.compile(
    r"(?:^[\W_]*|(?<=[,;|\t.])\s*|(?<=\d\s)|(?<=\s\s))"
    r"(?:(?:character|char|pc|full)(?:'s)?[ _]name|name|character|pc)[\s\"]*(?:[:=,;\t|]|(?<=name )- )",
    re.IGNORECASE,
)
CALLING = f"{CLASSES}|{PEOPLES}|{DESCRIPTIONS}"
_GREETINGS = (
    r"here(?:['’]?s)?|is|please|thanks?|thx|cheers|hi(?!-)|hello|hey|ok(?:ay)?|lol"
    r"|sorry|good (?:morning|evening)|^\W*(?:session|meet)"
)
# Words of a remark. A name may have one, as My Lady does, but it has capitals throughout.
CHATTER = rf"{_GREETINGS}|my|our|your|i['’](?:m|ve|ll)|^\W*i(?= [a-z])|are|was|this|that|these|it|you|we"
_NO_NAME = (
    f"{SCORE_WORDS}|{TOPICS}|characters?|pcs?|party|sheet|new|the|and|in|order|physical|mental|base|info|player"
    "|race|kindred|ancestry|species|sex|gender|age|deity|title|occupation|profession|campaign|status|type|tags|date"
)
_INTRODUCED = re.compile(
    r"(?i:\b(?:name is|name's|named|called|this is|meet|i am|i['’]m|here(?: is|['’]s)|(?:character|pc)(?: is|[:,]| -)))"
    r"\s+(?!I\b)(?P<name>[A-ZÀ-Þ][^,.!?:;]*)"
)
_OWNED = re.compile(
    rf"(.+?)(?:['’]s?)? (?:ability )?(?:{SCORE_WORDS})|(?:{SCORE_WORDS}) (?:for|of) (.+)", re.IGNORECASE
)
# Such as "Class: Thief", "Sword +1", "Axe 1d8" or "50 ft of rope".
_ENTRY = re.compile(r":\s+\S|(?<!\w)[+-]\d|\dd\d|^\d+['’]?\s|(?:\d+\D+){3}|,.*,")
_ODD_NAME = re.compile(r"\w+: [Tt]he [A-Z]\w+|\d [A-Z][a-z]+")
_TITLED = re.compile(r"(?:title|retainer|hireling|henchman|npc)\W*:(\D+)", re.IGNORECASE)
_NEVER_IN_A_NAME = r"(?i)https?://|\bcharacter record(?: sheet)?$|^new (?:character|pc) for"
_EMOJI = "[\U0001f300-\U0001faff]"
_TRIM = " \t:,;|=*_#-—–•`>"
_LONGEST_TITLE = 7
_BEFORE_CALLING = re.compile(r",\s|\s[-–—|·]\s|:\s")
_LONGEST_CALLING = 80


def tidy(text: str) -> str:
    """Text without the punctuation and Markdown around it."""
    text = re.sub(r"^\s*\d{1,3}[.)]\s+|\[/?(?:b|u|colou?r|size|font)(?:=[#\w ]+)?\]|</?h\d>|\*\*", "", text)
    text = re.sub(r"\[\[([^\[\]]+)\]\]|\[([^\[\]]+)\]\(\S+\)", lambda link: link[1] or link[2], text)
    closing = ">" if re.search(r"<.*>[\s:*]*$", text) else ""
    text = text.strip(_TRIM).rstrip("([{").strip(_TRIM) + closing
    if quoted := re.fullmatch(r'"((?:[^"]|"")*)"', text):
        return quoted[1].replace('""', '"').strip()
    return text.removesuffix('"').strip(_TRIM) if text.count('"') % 2 else text


def split_calling(text: str) -> tuple[str, str]:
    """The name and the rest, from such as "Odo, Human Fighter"."""
    for mark in _BEFORE_CALLING.finditer(text, max(0, len(text) - _LONGEST_CALLING)):
        if only(CALLING, text[mark.end() :]):
            return text[: mark.start()], text[mark.end() :]
    return text, ""


def guess(text: str, rank: Rank) -> Name:
    """The name in some words, at `rank` if they look like one."""
    name = re.sub(r"(?<=\w) (?:has|got|rolled)$", "", tidy(text))
    if not name:
        return Name()
    plain = chat.unmarked(name)
    if has(CHATTER, plain) and not (
        plain.istitle() and not has(f"{_GREETINGS}|{SCORE_WORDS}|characters?|party", plain)
    ):
        introduced = _INTRODUCED.search(name)
        return guess(introduced["name"], min(rank, Rank.LOOSE)) if introduced else Name()
    if rank is Rank.BESIDE and re.fullmatch(r"[\s*-]*#?\d{1,3}\**\s*(?:[:,|\t]|- )[\W_]*", text):
        return Name(name, rank)
    if re.search(_NEVER_IN_A_NAME, plain):
        return Name()
    if only(_NO_NAME, plain) or not re.search(LETTER if rank is Rank.BESIDE else rf"{LETTER}|{_EMOJI}", name):
        return Name()
    topics = len(re.findall(rf"(?i)\b(?:{TOPICS})\b", plain))
    if topics > 1 or (topics and only(f"{CALLING}|{_NO_NAME}", plain)):
        return Name()
    if titled := _TITLED.fullmatch(name):
        return guess(titled[1], min(rank, Rank.LOOSE))
    if owned := _OWNED.fullmatch(name):
        return guess(owned[1] or owned[2], min(rank, Rank.LOOSE))
    if _ENTRY.search(plain) and rank < Rank.BESIDE:
        return Name(name, Rank.LOOSE if ":" in name else Rank.LAST_RESORT) if _ODD_NAME.fullmatch(name) else Name()
    if only(CALLING, plain) or not re.search(r"\w", name) or re.search(r"[!?]\W*$", name):
        return Name(name, Rank.LAST_RESORT)
    loose = name[0].islower() or name.endswith(".") or len(name.split()) > _LONGEST_TITLE
    return Name(name, min(rank, Rank.LOOSE) if loose and rank < Rank.BESIDE else rank)


def is_name(text: str) -> bool:
    return guess(text, Rank.TITLE).rank is Rank.TITLE and text.istitle()
