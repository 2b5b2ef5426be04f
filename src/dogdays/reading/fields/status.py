"""Cancelled, postponed or full, without false alarms."""

import re
from functools import cache

from dogdays.events import Status
from dogdays.lexicon import (
    LETTERS,
    Phrases,
    entries,
    fold,
    fold_aligned,
    listed,
    phrases_of,
    spellings,
    understood,
)
from dogdays.reading.fields.kinds import kinds_of

_GRAVEST_FIRST = (Status.CANCELLED, Status.POSTPONED, Status.FULL)
_LISTS = ("harmless", "cancelled", "postponed", "full", "cancelled_alone", "postponed_alone", "full_alone")
_SPACED_OUT = re.compile(r"(?<![^\W\d])(?:[^\W\d][ .]){3,}+[^\W\d]?(?![^\W\d])")
_LONE_LETTERS = re.compile(r"[ .]\w[ .]\w[ .]")
_WORD = re.compile(f"[{LETTERS}]+")
_CLAUSE_END = re.compile(r"[!?;:,()\[\]|*/+•·\n\"]|\s-|-\s|(?<=\D\D)\.(?:\s|$)")
_SENTENCE_END = re.compile(r"[!?;\n|•]|(?<=\D\D\D)\.(?:\s|$)")
_DECORATION = " \t\n-–—:,;|/*!+·•>"
_BRACKET_PAIRS = ("()", "[]", "【】", "（）")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_REACH = 200

_Hit = tuple[int, int, Status]


class _StatusWords:
    def __init__(self, language: str | None) -> None:
        self.language = language
        languages = understood(language)
        self.phrases = Phrases(entries(languages, "status", *_LISTS))
        self.hedges = phrases_of(listed(languages, "status", "negation", "condition"))
        self.conditions = phrases_of(listed(languages, "status", "condition"))
        self.subjects = phrases_of(listed(languages, "status", "subject"))
        self.negations, self.linking, self.reasons = (
            {form for word in listed(languages, "status", key) for form in spellings(word)}
            for key in ("negation", "linking", "reason")
        )


_words = cache(_StatusWords)


def status_of(text: str, language: str | None = None) -> Status:
    """Of a title, a badge or a status cell."""
    return _gravest(_in_title(text, language))


def without_status(title: str, language: str | None = None) -> str:
    """The title without the words that `status_of` goes by."""
    hits = _in_title(title, language)
    if not hits:
        return title
    folded, words = fold_aligned(title), _words(language)
    kept, position = [], 0
    for begin, stop, _ in hits:
        for word in reversed(list(_WORD.finditer(folded, max(position, begin - 30), max(position, begin)))):
            if word[0] not in words.linking or folded[word.end() : begin].strip():
                break
            begin = word.start()
        kept.append(title[position:begin])
        stop += len(rest[0]) if (rest := _WORD.match(folded, stop)) else 0
        after = _CLAUSE_END.split(folded[stop : stop + _REACH], maxsplit=1)[0]
        position = stop + len(after) if _gives_reason(folded[begin:stop], after, words) else stop
    kept.append(title[position:])
    short = kept[0]
    for piece in kept[1:]:
        short = _rejoined(short, piece)
    return short


def _rejoined(left: str, right: str) -> str:
    """Closes the gap that a status leaves, with the brackets and dashes that set it off."""
    head, tail = left.rstrip(_DECORATION), right.lstrip(_DECORATION)
    if head[-1:] + tail[:1] in _BRACKET_PAIRS:
        left, right = head[:-1], tail[1:]
        head, tail = left.rstrip(_DECORATION), right.lstrip(_DECORATION)
    if not head or not tail.strip(".") or head[-1] in "([" or tail[0] in ")]":
        return (head + tail.lstrip(".")).strip()
    return head + (left[len(head) :] if left[len(head) :].strip() else right[: -len(tail)] or " ") + tail


def _gives_reason(phrase: str, after: str, words: _StatusWords) -> bool:
    """As in "cancelled due to snow" or "fällt wegen Schnee aus"."""
    return not words.reasons.isdisjoint(_WORD.findall(after)[:1] + _WORD.findall(phrase)[1:][-1:])


def status_of_description(text: str, language: str | None = None) -> Status:
    """Prose talks of refunds, last year and the lunch break, so a sentence must be about the event itself."""
    words = _words(language)
    folded = fold(text)
    hits = []
    for begin, stop, key in words.phrases.find(folded):
        if key == "harmless":
            continue
        before = _SENTENCE_END.split(folded[max(0, begin - _REACH) : begin])[-1]
        after = _SENTENCE_END.split(folded[stop : stop + _REACH], maxsplit=1)[0]
        asked = folded.startswith("?", stop + len(after))
        if not asked and _is_statement(
            before, folded[begin:stop], after, words, alone=key.endswith("_alone")
        ):
            hits.append((begin, stop, Status(key.removesuffix("_alone"))))
    return _gravest(hits)


def status_of_markup(value: str) -> Status:
    """Of CSS classes or a program's constant, such as "event is-cancelled" or "SOLD_OUT"."""
    phrases = _markup_phrases()
    hits = []
    for name in fold(_CAMEL_HUMP.sub("-", value)).replace("_", "-").split():
        found = phrases.find(name)
        if all(key not in ("harmless", "negation") for _, _, key in found):
            # "full" and "complete" are mostly about layout, unless the name says that it is a state.
            stated = any(key == "state" for _, _, key in found)
            hits += [
                (begin, stop, Status(key.removesuffix("_alone")))
                for begin, stop, key in found
                if key != "state" and (not key.endswith("_alone") or (stated and stop == len(name)))
            ]
    return _gravest(hits)


@cache
def _markup_phrases() -> Phrases[str]:
    return Phrases(entries(understood(None), "status", *_LISTS, "negation", "state"))


def _gravest(hits: list[_Hit]) -> Status:
    if not hits:
        return Status.SCHEDULED
    return min((status for _, _, status in hits), key=_GRAVEST_FIRST.index)


def _in_title(text: str, language: str | None) -> list[_Hit]:
    words = _words(language)
    folded = fold_aligned(text)
    hits = []
    for begin, stop, key in words.phrases.find(folded) or _spaced_out(folded, words):
        if key == "harmless":
            continue
        before = _CLAUSE_END.split(folded[max(0, begin - _REACH) : begin])[-1]
        after = _CLAUSE_END.split(folded[stop : stop + _REACH], maxsplit=1)[0]
        near, following = _WORD.findall(before)[-4:], _WORD.findall(after)
        if words.hedges.occur_in(" ".join(near)) or words.conditions.occur_in(after):
            continue
        if (following and following[0] in words.negations) or folded.startswith(("?", " ?"), stop):
            continue
        if key.endswith("_alone"):
            shouted = (
                text[begin:stop].isupper() and not text.isupper() and not text[stop : stop + 3].isupper()
            )
            last = not following and not after.strip()[:1].isdigit()
            if not (shouted or (last and _leads_to_status(near, words))):
                continue
        hits.append((begin, stop, Status(key.removesuffix("_alone"))))
    return hits


def _spaced_out(folded: str, words: _StatusWords) -> list[tuple[int, int, str]]:
    """As in "a b g e s a g t"."""
    if not _LONE_LETTERS.search(folded):
        return []
    return [
        (match.start(), match.end(), key.removesuffix("_alone"))
        for match in _SPACED_OUT.finditer(folded)
        for begin, _, key in words.phrases.find(match[0][::2])
        if begin == 0
    ]


def _leads_to_status(leading: list[str], words: _StatusWords) -> bool:
    return not leading or leading[-1] in words.linking or words.subjects.occur_in(leading[-1])


def _is_statement(before: str, phrase: str, after: str, words: _StatusWords, *, alone: bool) -> bool:
    clause, rest = _CLAUSE_END.split(before)[-1], _CLAUSE_END.split(after, maxsplit=1)[0]
    if words.conditions.occur_in(f"{before} | {after}") or words.hedges.occur_in(clause):
        return False
    leading, following = _WORD.findall(clause), _WORD.findall(rest)
    ends = not following or following[0] in words.linking
    if not ends and (alone or not _gives_reason(phrase, rest, words)):
        return False
    if set(leading) <= words.linking:
        # "Class 1: full" speaks of a part, "Status: full" of the whole.
        label = before[: len(before) - len(clause)].rstrip()
        return not label.endswith(":") or _names_event(label, words)
    return (_leads_to_status(leading, words) or (ends and not alone)) and _names_event(clause, words)


def _names_event(text: str, words: _StatusWords) -> bool:
    return words.subjects.occur_in(text) or bool(kinds_of(text, words.language))
