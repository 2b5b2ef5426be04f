"""What a date stands for, told from the words just before it."""

import re

from msgspec.structs import replace

from dogdays.lexicon import LETTERS, Phrases, entries
from dogdays.reading.dates.model import DateRole, Mention

_REACH = 70
_OTHER_WORD = re.compile(f"[{LETTERS}]{{2,}}")
_WORD_REST = re.compile(f"[{LETTERS}]+")
_BREAK = re.compile(rf"[{LETTERS}]{{4}}[.!?]\s|[;|•·]|\n\s*\n|[:\n].*[{LETTERS}]{{2}}", re.S)
_UNTIL = re.compile(r"T\.?:?\s*(?:[FSWTQ]+[\s.,':]+){0,3}$")
_UNTIL_AFTER = re.compile(r"\s?B")  # Finnish, Hungarian and Japanese put it behind the date
_FROM = re.compile(r"S\.?:?\s*(?:[FSWTQ]+[\s.,':]+){0,3}$")
_ONLY_UNTIL = re.compile(r"[\s(]*(T{2,})\s+(?:[FT]+\s+){0,2}")
_LABEL_AFTER = re.compile(r"\s?\(?")
# How many other words may stand between a phrase and its date.
_WORDS_BETWEEN = {"closes": 4, "opens": 3, "entry": 5, "payment": 5, "late": 2}


class Roles:
    def __init__(self, languages: tuple[str, ...]) -> None:
        self.phrases = Phrases(entries(languages, "date_roles"))

    def assigned(self, found: list[Mention], folded: str, mask: str) -> list[Mention]:
        floor = 0
        for index, mention in enumerate(found):
            floor = max(floor, mention.begin - _REACH)
            role, begin = DateRole.EVENT, mention.begin
            if mention.begin - floor > 1:
                entry_open = index > 0 and found[index - 1].role is DateRole.OPENS
                role, begin = self._before(mention, floor, folded, mask, entry_open=entry_open)
            floor = mention.stop
            if role is DateRole.EVENT and mention.stop < len(mask) - 1:
                role, floor = self._after(mention, folded)
            if role is not DateRole.EVENT or begin != mention.begin:
                weak = mention.weak and role in (DateRole.END, DateRole.OTHER)
                found[index] = replace(mention, role=role, label_begin=begin, weak=weak)
        return found

    def _before(
        self, mention: Mention, floor: int, folded: str, mask: str, *, entry_open: bool
    ) -> tuple[DateRole, int]:
        hits = self.phrases.find(folded[floor : mention.begin])
        # In "deadline for entries: 3 May" the last phrase says nothing, and the one before it speaks.
        for index in reversed(range(max(0, len(hits) - 2), len(hits))):
            begin, stop, key = hits[index]
            ahead = mask[max(floor, floor + begin - 2) : floor + begin]
            between = mask[floor + stop : mention.begin]
            if _UNTIL_AFTER.match(mask, mention.stop):
                between += "T "
            if role := _role(key, ahead, between, mention):
                if index and hits[index - 1][2] in ("payment", "late") and begin - hits[index - 1][1] <= 2:
                    return DateRole.OTHER, floor + hits[index - 1][0]
                return role, floor + begin
        if mention.last is None and (until := _ONLY_UNTIL.fullmatch(mask, floor, mention.begin)):
            return DateRole.CLOSES if entry_open else DateRole.END, until.start(1)
        return DateRole.EVENT, mention.begin

    def _after(self, mention: Mention, folded: str) -> tuple[DateRole, int]:
        """A label may also follow in brackets, or in Japanese at once."""
        bracket = _LABEL_AFTER.match(folded, mention.stop)
        position = bracket.end() if bracket else mention.stop
        bracketed = folded[position - 1] == "("
        if bracketed or folded[position : position + 1] > "\u3000":
            for begin, stop, key in self.phrases.find(folded[position : position + 30])[:1]:
                after = folded[position + stop : position + stop + 3].lstrip(" :")
                closed = after.startswith(")") if bracketed else not after[:1].isdigit()
                if begin == 0 and closed and key in ("opens", "closes"):
                    return DateRole(key), position + stop
        return DateRole.EVENT, mention.stop


def _role(key: str, ahead: str, between: str, mention: Mention) -> DateRole | None:
    """`key` names the list that a phrase is from; `ahead` and `between` are the mask on either side of it."""
    # A compound's stem is matched, so the rest of that word is no word between.
    between = between[len(rest[0]) :] if (rest := _WORD_REST.match(between)) else between
    others = len(_OTHER_WORD.findall(between))
    if others > _WORDS_BETWEEN.get(key, 0) or _BREAK.search(between):
        return None
    until = _UNTIL.search(between)
    if key.endswith("_alone"):  # "Opens: 3 May", but not "the season opens on 3 May"
        key = key.removesuffix("_alone")
        if ahead[:1].islower() and ":" not in between:
            return None
    if key in ("payment", "late"):
        return DateRole.OTHER if until or not others else None
    if key == "entry":
        if _FROM.search(between) or (mention.last and ":" in between):
            return DateRole.OPENS
        return DateRole.CLOSES if until else None
    return DateRole.CLOSES if key == "opens" and until and "S" not in between else DateRole(key)
