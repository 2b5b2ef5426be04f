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
_UNTIL_IN_BRACKETS = re.compile(r"\((T{2,})\.?\s+(?:[FT]+\s+){0,2}$")
_ONLY_UNTIL = re.compile(r"[\s(]*(T{2,})\s+(?:[FT]+\s+){0,2}")
_CLOCK = re.compile(r"\d\d?:\d\d")
_SPACE = re.compile(r"\s")
_LEAD_TO_LABEL = re.compile(r"\s?\(|\sF+\s|\s?(?=[\u3001-\u9fff])")
_LABEL_END = re.compile(r"[a-z]*+\s?(?:[).,!;]|$)")
_SHORT_GAP = 3
# How many other words may stand between a phrase and its date.
_WORDS_BETWEEN = {"closes": 4, "opens": 3, "entry": 5, "payment": 5, "late": 2}


class Roles:
    def __init__(self, languages: tuple[str, ...]) -> None:
        self.phrases = Phrases(entries(languages, "date_roles"))

    def assigned(self, found: list[Mention], folded: str, mask: str) -> list[Mention]:
        floor, earlier = 0, DateRole.EVENT
        for index, mention in enumerate(found):
            floor = max(floor, mention.begin - _REACH)
            role, begin = DateRole.EVENT, mention.begin
            if mention.begin - floor > 1:
                role, begin = self._before(mention, floor, folded, mask, earlier)
            floor = mention.stop
            if role in (DateRole.EVENT, DateRole.END) and (after := self._after(mention, folded, mask)):
                role, floor = after
            if role is not DateRole.EVENT or begin != mention.begin:
                weak = mention.weak and role in (DateRole.END, DateRole.OTHER)
                found[index] = replace(mention, role=role, label_begin=begin, weak=weak)
            earlier = role
        return found

    def _before(
        self, mention: Mention, floor: int, folded: str, mask: str, earlier: DateRole
    ) -> tuple[DateRole, int]:
        hits = self.phrases.find(folded[floor : mention.begin])
        # In "deadline for entries: 3 May" the last phrase says nothing, and the one before it speaks.
        for index in reversed(range(max(0, len(hits) - 2), len(hits))):
            begin, stop, key = hits[index]
            if key == "channel":  # "entries close 1 May, online 8 May"
                if earlier is not DateRole.CLOSES or begin > _SHORT_GAP:
                    continue
                key = "closes_alone"
            ahead = mask[max(floor, floor + begin - 2) : floor + begin]
            between = mask[floor + stop : mention.begin]
            if _UNTIL_AFTER.match(mask, mention.stop):
                between += "T "
            if role := _role(key, ahead, between, mention):
                if index and hits[index - 1][2] in ("payment", "late") and begin - hits[index - 1][1] <= 2:
                    return DateRole.OTHER, floor + hits[index - 1][0]
                return role, floor + begin
        if mention.last is None and (until := _ONLY_UNTIL.fullmatch(mask, floor, mention.begin)):
            return DateRole.CLOSES if earlier is DateRole.OPENS else DateRole.END, until.start(1)
        if mention.last is None and (until := _UNTIL_IN_BRACKETS.search(mask, floor, mention.begin)):
            return DateRole.END, until.start(1)
        return DateRole.EVENT, mention.begin

    def _after(self, mention: Mention, folded: str, mask: str) -> tuple[DateRole, int] | None:
        """A label may follow, as in "1.3. (Meldeschluss)", "bis 1.3. anmelden" or "3月1日締切"."""
        until = _UNTIL.search(mask, max(0, mention.begin - 20), mention.begin)
        lead = (_SPACE if until else _LEAD_TO_LABEL).match(mask, mention.stop)
        if lead is None:
            return None
        rest = folded[lead.end() : lead.end() + _REACH]
        for begin, stop, key in self.phrases.find(rest)[:1]:
            is_label = key in ("opens", "closes") or (until and key == "entry")
            if is_label and begin == 0 and _LABEL_END.match(rest, stop):
                return DateRole.OPENS if key == "opens" else DateRole.CLOSES, lead.end() + stop
        return None


def _role(key: str, ahead: str, between: str, mention: Mention) -> DateRole | None:
    """`key` names the list that a phrase is from; `ahead` and `between` are the mask on either side of it."""
    # A compound's stem is matched, so the rest of that word is no word between.
    between = between[len(rest[0]) :] if (rest := _WORD_REST.match(between)) else between
    between = _CLOCK.sub("", between) if ":" in between[1:-2] else between
    others = len(_OTHER_WORD.findall(between))
    if others > _WORDS_BETWEEN.get(key, 0) or _BREAK.search(between):
        return None
    until = _UNTIL.search(between)
    if key.endswith("_alone"):  # "Opens: 3 May", but not "the season opens on 3 May"
        key = key.removesuffix("_alone")
        if ahead[:1].islower() and ":" not in between:
            return None
    if key in ("payment", "late"):
        return DateRole.OTHER if until or not others or between.rstrip().endswith(":") else None
    if key == "entry":
        if _FROM.search(between) or (mention.last and ":" in between):
            return DateRole.OPENS
        return DateRole.CLOSES if until else None
    return DateRole.CLOSES if key == "opens" and until and "S" not in between else DateRole(key)
