"""Step 1: what each line is."""

import re

from pyrules.formats import links
from pyrules.formats.typed import chat, details, names, numbers
from pyrules.formats.typed.line import Kind, Line, Name, Rank, Value
from pyrules.formats.typed.numbers import Pair
from pyrules.formats.typed.vocabulary import COMPANIONS, LETTER, TOPICS, WORD, Vocabulary, has, only, without

NO_HARM = "Give full scores, and leave wounds and fatigue out. They are set on a character's sheet."
_HARM = re.compile(
    r"(?:^|[\d,;|(.])[\W_]*(?:wounds?|fatigue)(?: lost| taken)?[\W_]*[1-9](?!d\d)|[1-9]\d?\s+(?:wounds?|fatigue)\b",
    re.IGNORECASE,
)
_NEXT_KEY = re.compile(rf"\t|\||\s\s{WORD} {WORD}:|\sXP\b|[,;]?\s+{WORD}\s*:\s*\S|[,;]\s*{WORD}\s*=")
# After a score, a number with no sign and no unit: the 14 of "CON 9/14".
_SECOND_NUMBER = re.compile(rf"(?:[\W_]|[+-]\s?\d+|\b(?:or|to|now)\b)*?(?<![+\d-])(\d+)(?![\d%]|[ -]?{LETTER}|[-/]\d)")
_FEWEST_IN_A_LIST = 3
_FEWEST_AFTER_A_LABEL = 5


def classify(words: Vocabulary, line: Line) -> list[Line]:
    """The line with all that it holds. Each of several links becomes a line of its own."""
    if line.kind is not Kind.UNREAD:
        return [line]
    if found := list(links.FRAGMENT.finditer(line.text)):
        return [line._replace(kind=Kind.LINK, text=link[0], name=Name("", Rank.STATED)) for link in found]
    if links.PAGE in line.text or "#character-" in line.text:
        raise line.refusal(links.CUT_OFF)
    return [_Scan(words, line).result()]


class _Scan:
    """One line, from which each part is blanked out as it is read."""

    def __init__(self, words: Vocabulary, line: Line) -> None:
        self.words, self.line = words, line
        self.notes, self.rest = numbers.take_notes(words, chat.unmarked(line.text))
        self.stated = self.take_stated_name()
        if _HARM.search(self.rest):
            raise line.unreadable(NO_HARM)
        with_details = self.rest
        self.details, self.rest = details.take(self.rest)
        changed = (place for place, letter in enumerate(self.rest) if letter != with_details[place])
        self.first_detail = next(changed, len(self.rest))

    def take_stated_name(self) -> Name:
        """A name after "Name:" runs up to the next label."""
        key = names.STATED.search(self.rest)
        if not key:
            return Name()
        start = len(self.rest) - len(self.line.text[key.end() :].lstrip(" \t|*"))
        value, ends = self.rest[start:], [len(self.rest)]
        if next_key := _NEXT_KEY.search(value):
            ends.append(start + next_key.start())
        if detail := re.search(rf"(?i)(?<=.)\b(?:{details.LABEL}\W{{0,3}}\d|\d+\w\w level)", value):
            ends.append(start + detail.start())
        if len(paired := numbers.pairs(self.words, value)[0]) >= _FEWEST_IN_A_LIST:
            ends.append(start + paired[0].start)
        elif len((bare := numbers.bare(value))[1]) >= _FEWEST_IN_A_LIST:
            ends.append(start + bare[0])
        name = names.split_calling(self.line.text[start : min(ends)])[0]
        self.rest = self.rest[: key.start()].ljust(start + len(name)) + self.rest[start + len(name) :]
        name = names.tidy(name)
        return Name(name, Rank.STATED) if name else Name()

    def result(self) -> Line:
        ways = numbers.pairs(self.words, self.rest)
        start, bare = numbers.bare(self.rest)
        lead = self.rest[:start]
        is_on_a_topic = has(TOPICS, lead) and (len(bare) != len(self.words.abilities) or not names.is_name(lead))
        if len(ways[0]) < _FEWEST_IN_A_LIST and not is_on_a_topic:
            fewest = _FEWEST_AFTER_A_LABEL if ways[0] else _FEWEST_IN_A_LIST if re.search(LETTER, lead) else 1
            if len(bare) >= fewest and not re.search(r"\dd\d", lead):
                kind = Kind.MODIFIERS if numbers.are_modifiers(bare) else Kind.NUMBERS
                return self.finished(kind, start, Rank.BESIDE, [])._replace(numbers=tuple(bare))
        if not ways[0]:
            return self.other()
        if (
            len(ways) > 1
            and len(ways[0]) >= _FEWEST_IN_A_LIST
            and re.match(rf" ?{LETTER}", self.rest[ways[0][-1].end :])
        ):
            raise self.line.unreadable("Its numbers could go with the word before or after. Put commas between scores.")
        return self.labelled(ways[0])

    def labelled(self, pairs: list[Pair]) -> Line:
        keys = self.words.keys([pair.label for pair in pairs])
        scores = tuple(Value(key, pair.number) for key, pair in zip(keys, pairs, strict=True))
        ends = [pair.start for pair in pairs[1:]] + [len(self.rest)]
        tails = [self.rest[pair.end : end] for pair, end in zip(pairs, ends, strict=True)]
        worded = [tail for tail in tails if re.search(LETTER, without("and|mod", tail))]
        kind = Kind.MENTION if self.only_mentions(scores, self.rest[: pairs[0].start], worded) else Kind.SCORES
        if kind is Kind.SCORES:
            for score, tail in zip(scores, tails, strict=True):
                self.require_one_number(score, tail)
        return self.finished(kind, pairs[0].start, Rank.BESIDE, worded)._replace(scores=scores)

    def only_mentions(self, scores: tuple[Value, ...], lead: str, words_after: list[str]) -> bool:
        """As "Girdle (STR 18)", "Saves: Str +4, Con +3" and "Appearance: 6 feet tall" do."""
        texts = [score.text for score in scores]
        if numbers.are_modifiers(texts) or (len(texts) > 1 and all(text[0] in "+-" for text in texts)):
            return len(scores) < len(self.words.abilities) or has(f"{TOPICS}|mod\\w*", lead)
        if has(COMPANIONS, lead) and len(scores) < len(self.words.abilities):
            return True
        are_halves = all(score.key not in self.words.abilities for score in scores)
        return len(scores) < _FEWEST_IN_A_LIST and bool(re.search(LETTER, lead) or (are_halves and words_after))

    def require_one_number(self, score: Value, tail: str) -> None:
        if re.match(r"\s?\+\s?[1-6]\s?\+\s?[1-6]\b", tail):
            raise self.line.unreadable(f"Add up the dice for {score.key.title()}, and give just the total.")
        if not (second := _SECOND_NUMBER.match(tail)) or not score.text.isdecimal():
            return
        rules = self.words.rules
        usual = rules.modifier(rules.limits["score"].clamp(int(score.text)))
        # A smaller number after the modifier is another of the score's effects, such as how many retainers follow.
        if re.search(r"[+-]\d\W+\d+$", second[0]) and int(second[1][:9]) < int(score.text):
            return
        later_editions = (int(score.text) - 10) // 2
        if second[1] not in ("0", str(usual), str(later_editions), score.text):
            both = f"{score.text} and {second[1][:9]}"
            raise self.line.unreadable(f"{score.key.title()} has two numbers, {both}. Give only the full score.")

    def other(self) -> Line:
        lead = self.rest[: self.first_detail]
        if only(names.CALLING, self.rest):
            line = self.finished(Kind.OTHER, len(self.rest), Rank.TITLE, [])
            return line._replace(details=self.details + details.from_calling(self.rest))
        # The numbers in "Chain mail (AC 5)" and "Mule: HP 9" are not the character's.
        if self.details and not self.stated.text and re.search(rf"{LETTER}.*[(:]\s*$|^\W*(?i:retainer|spell)", lead):
            return self.finished(Kind.MENTION, self.first_detail, Rank.LOOSE, [self.rest[self.first_detail :]])
        return self.finished(Kind.OTHER, self.first_detail, Rank.TITLE, [self.rest[self.first_detail :]])

    def finished(self, kind: Kind, start: int, rank: Rank, unread: list[str]) -> Line:
        """The line, given where its numbers `start`. The words before them, and before any detail, may be a name."""
        end = min(start, self.first_detail)
        unread = [self.rest[end:start], *unread]
        lead, calling = names.split_calling(self.line.text[:end])
        if self.line.from_chat and end == len(self.rest):
            # The time came either after the sender's name and a dash, or before it and their message.
            lead, rank = lead if lead.rstrip().endswith("—") else lead.partition(": ")[0], Rank.LAST_RESORT
        name = self.stated if self.stated.text else names.guess(lead, rank)
        if self.stated.text or not name.text:
            unread.insert(0, self.rest[:end] if re.search(r"[\d:]\s*\w", self.rest[:end]) or self.stated.text else "")
        callings = [calling, *(part for part in unread if only(names.CALLING, part))]
        parts = [*self.notes, *(part for part in unread if part not in callings)]
        parts += [value.text for value in self.details if not value.key]
        return self.line._replace(
            kind=kind,
            lead=self.rest[:start],
            name=name,
            details=tuple(value for value in self.details if value.key) + details.from_calling(" ".join(callings)),
            left_out=tuple(" ".join(part.split()).strip(" ,;|/•·:.") for part in parts if re.search(r"[^\W_]", part)),
        )
