"""What a date stands for, told from the words just before it."""

import re

from msgspec.structs import replace

from dogdays.lexicon import LETTERS, Phrases, entries
from dogdays.reading.dates.model import DateRole, Mention

_REACH = 70
_OTHER_WORD = re.compile(f"[{LETTERS}]{{2,}}")
_BREAK = re.compile(rf"[{LETTERS}]{{4}}[.!?]\s|[;|•·]|\n\s*\n|[:\n].*[{LETTERS}]{{2}}", re.S)
_UNTIL = re.compile(r"T\.?:?\s*(?:[FSWTQ]+[\s.,':]+){0,3}$")
_FROM = re.compile(r"S\.?:?\s*(?:[FSWTQ]+[\s.,':]+){0,3}$")
_ONLY_UNTIL = re.compile(r"[\s(]*(T{2,})\s+(?:[FT]+\s+){0,2}")
_LABEL_AFTER = re.compile(r"\s?\(?")
# How many other words may stand between a phrase and its date.
_WORDS_BETWEEN = {"closes": 4, "opens": 3, "entry": 5, "payment": 5}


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
                weak = mention.weak and role not in (DateRole.OPENS, DateRole.CLOSES)
                found[index] = replace(mention, role=role, label_begin=begin, weak=weak)
        return found

    def _before(
        self, mention: Mention, floor: int, folded: str, mask: str, *, entry_open: bool
    ) -> tuple[DateRole, int]:
        hits = self.phrases.find(folded[floor : mention.begin])
        if hits:
            begin, stop, key = hits[-1]
            between = mask[floor + stop : mention.begin]
            # A compound's stem is matched, so the rest of that word is no word between.
            between = between[len(rest[0]) :] if (rest := _OTHER_WORD.match(between)) else between
            near = len(_OTHER_WORD.findall(between)) <= _WORDS_BETWEEN.get(key, 0)
            if near and not _BREAK.search(between) and (role := _role(key, between, mention)):
                if len(hits) > 1 and hits[-2][2] in ("payment", "late") and begin - hits[-2][1] <= 2:
                    return DateRole.OTHER, floor + hits[-2][0]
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


def _role(key: str, between: str, mention: Mention) -> DateRole | None:
    if key == "payment":
        return DateRole.OTHER if _UNTIL.search(between) or not _OTHER_WORD.search(between) else None
    if key == "late":
        return DateRole.OTHER
    if key != "entry":
        return (
            DateRole.CLOSES
            if key == "opens" and _UNTIL.search(between) and "S" not in between
            else DateRole(key)
        )
    if _FROM.search(between) or (mention.last and ":" in between):
        return DateRole.OPENS
    return DateRole.CLOSES if _UNTIL.search(between) else None
