"""Cancelled, postponed or full, without false alarms."""

import re
from functools import cache
from typing import NamedTuple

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
_SURE_LISTS = ("harmless", "cancelled", "postponed", "full")
_AHEAD_LISTS = ("cancelled_ahead", "postponed_ahead")  # "we have had to cancel", with the event still to come
_MIXED_IN = ("de", "fr")  # met on pages of any language, in Switzerland, Belgium and Alsace above all
_DIGITS = re.compile(r"\b\d+")
_YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)")
_REMEMBERED_YEARS = 12  # an older one is a club's founding
_SPACED_OUT = re.compile(r"(?<![^\W\d])(?:[^\W\d][ .]){3,40}+[^\W\d]?(?![^\W\d])")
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
        self._languages = languages = understood(language)
        own = [
            (phrase, (key, language)) for phrase, key in entries(languages, "status", *_LISTS, *_AHEAD_LISTS)
        ]
        self.closings: dict[str, list[str]] = {}  # of verbs in two parts, by the first
        for other in dict.fromkeys((*languages, *_MIXED_IN)):
            speaker = language if other in languages else other
            if speaker != language:
                own += [(phrase, (key, other)) for phrase, key in entries((other,), "status", *_SURE_LISTS)]
            for verb in listed((other,), "status", "cancelled_split"):
                opening, closing = verb.split(" … ")
                own.append((opening, ("split", speaker)))
                for form in spellings(opening):
                    self.closings.setdefault(form, []).append(fold(closing))
        self.phrases: Phrases[tuple[str, str | None]] = Phrases(own)
        self.negations, self.linking, self.reasons, self.inverting, self.nouns = (
            {form for word in listed(languages, "status", key) for form in spellings(word)}
            for key in ("negation", "linking", "reason", "inverting", "noun")
        )

    def has(self, folded: str, *keys: str) -> bool:
        return _phrases(self._languages, keys).occur_in(folded)


@cache
def _phrases(languages: tuple[str, ...], keys: tuple[str, ...]) -> Phrases[bool]:
    return phrases_of(listed(languages, "status", *keys))


class _Mention(NamedTuple):
    """A status word, with the words of its own language to judge it by."""

    begin: int
    stop: int
    key: str
    words: _StatusWords
    opening: tuple[int, int] | None = None  # the first part of a verb in two

    @property
    def status(self) -> Status:
        return Status(self.key.partition("_")[0])

    def before(self, folded: str) -> str:
        start = max(0, self.begin - _REACH)
        if not self.opening:
            return folded[start : self.begin]
        return folded[start : self.opening[0]] + folded[self.opening[1] : self.begin]


_words = cache(_StatusWords)


def _mentions(folded: str, words: _StatusWords) -> list[_Mention]:
    found: list[_Mention] = []
    for begin, stop, (key, language) in words.phrases.find(folded):
        if key == "split":
            found += _closing(folded, begin, stop, _words(language))
        elif key != "harmless" and not (found and begin < found[-1].stop):
            found.append(_Mention(begin, stop, key, _words(language)))
    return found


def _closing(folded: str, begin: int, stop: int, words: _StatusWords) -> list[_Mention]:
    """As in "fällt dieses Jahr aus", where the second part ends the clause."""
    clause = _CLAUSE_END.split(folded[stop : stop + _REACH], maxsplit=1)[0].rstrip(" .")
    for closing in words.closings.get(folded[begin:stop], ()):
        middle, found, after = f"{clause} ".rpartition(f" {closing} ")
        if found and (not after or _gives_reason("", after, words)):
            at = stop + len(middle) + 1
            return [_Mention(at, at + len(closing), "cancelled", words, (begin, stop))]
    return []


def status_of(text: str, language: str | None = None, year: int | None = None) -> Status:
    """Of a title, a badge or a status cell. `year` is the event's."""
    return _gravest(_in_title(text, language, year))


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


def status_of_description(text: str, language: str | None = None, year: int | None = None) -> Status:
    """Prose talks of refunds, last year and the lunch break, so a sentence must be about the event itself.

    `year` is the event's, or else the present one.
    """
    folded, words = fold(text), _words(language)
    if not words.phrases.occur_in(folded):
        return Status.SCHEDULED
    hits = []
    for mention in _mentions(folded, words):
        before = _SENTENCE_END.split(mention.before(folded))[-1]
        after = _SENTENCE_END.split(folded[mention.stop : mention.stop + _REACH], maxsplit=1)[0]
        asked = folded.startswith("?", mention.stop + len(after))
        if not asked and _is_statement(before, folded[mention.begin : mention.stop], after, mention, year):
            hits.append((mention.begin, mention.stop, mention.status))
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


def _in_title(text: str, language: str | None, year: int | None = None) -> list[_Hit]:
    folded, known = fold_aligned(text), _words(language)
    if not known.phrases.occur_in(folded) and not _LONE_LETTERS.search(folded):
        return []
    hits = []
    for mention in _mentions(folded, known) or _spaced_out(folded, known):
        if _counts_in_title(mention, text, folded, year):
            begin, stop, _, words, opening = mention
            if opening and _names_event(folded[opening[1] : begin], words):
                hits.append((*opening, mention.status))
            elif opening:
                begin = opening[0]
            hits.append((begin, stop, mention.status))
    return hits


def _counts_in_title(mention: _Mention, text: str, folded: str, year: int | None) -> bool:
    begin, stop, key, words, _ = mention
    *earlier, before = _CLAUSE_END.split(mention.before(folded))
    after = _CLAUSE_END.split(folded[stop : stop + _REACH], maxsplit=1)[0]
    near, following = _WORD.findall(before)[-4:], _WORD.findall(after)
    if words.has(" ".join(near), "negation", "condition") or words.has(after, "condition"):
        return False
    if (following and following[0] in words.negations) or folded.startswith(("?", " ?"), stop):
        return False
    shouted = text[begin:stop].isupper() and not text.isupper() and not text[stop : stop + 3].isupper()
    if any(earlier) and not shouted and words.has(_DIGITS.split(before)[-1], "part"):
        return False  # "Spring trial (lunch cancelled)"
    if any(earlier) and year and _is_of_the_past(f"{before} {after}", year):
        return False  # "Spring trial (2020 cancelled)"
    if key.endswith("_ahead"):
        return _names_event(after, words)
    if not key.endswith("_alone") or shouted:
        return True
    if not begin and folded[:stop] in words.nouns and _names_event(" ".join(following[:3]), words):
        return True  # "Absage der Prüfung"
    last = not following and not after.strip()[:1].isdigit()
    return last and _leads_to_status(near, words)


def _spaced_out(folded: str, words: _StatusWords) -> list[_Mention]:
    """As in "a b g e s a g t". The wider gap between two words is lost, so it may be anywhere."""
    hits = []
    for match in _SPACED_OUT.finditer(folded):
        letters = match[0][::2]
        wordings = (f"{letters[:gap]} {letters[gap:]}".strip() for gap in range(len(letters), 2, -1))
        found = (one for wording in wordings for one in _mentions(wording, words) if one.begin == 0)
        if one := next(found, None):
            hits.append(_Mention(match.start(), match.end(), one.key.removesuffix("_alone"), one.words))
    return hits


def _leads_to_status(leading: list[str], words: _StatusWords) -> bool:
    return not leading or leading[-1] in words.linking or words.has(leading[-1], "subject")


def _is_statement(before: str, phrase: str, after: str, mention: _Mention, year: int | None) -> bool:
    words, alone = mention.words, mention.key.endswith("_alone")
    clause, rest = _CLAUSE_END.split(before)[-1], _CLAUSE_END.split(after, maxsplit=1)[0]
    if words.has(f"{before} | {after}", "condition") or words.has(clause, "negation"):
        return False
    if words.has(clause, "part") and not _gives_reason("", clause, words):
        return False  # but "for want of a judge the trial is cancelled"
    if year and _is_of_the_past(f"{clause} {rest}", year) and not words.has(before, "present"):
        return False
    if mention.key.endswith("_ahead"):
        return _names_event(rest, words) and not words.has(rest, "part")
    leading, following = _WORD.findall(clause), _WORD.findall(rest)
    ends = not following or following[0] in words.linking
    if not ends and (alone or not _gives_reason(phrase, rest, words)):
        return False
    if set(leading) <= words.linking:
        # "Class 1: full" speaks of a part, "Status: full" of the whole.
        label = before[: len(before) - len(clause)].rstrip()
        return not label.endswith(":") or _names_event(label, words)
    if leading[0] in words.inverting and clause == before and after.startswith(",", len(rest)):
        return False  # a condition without its "if": "Wird das Turnier abgesagt, ..."
    is_about = _leads_to_status(leading, words) or (ends and not alone) or mention.opening is not None
    return is_about and _names_event(clause, words)


def _is_of_the_past(clause: str, year: int) -> bool:
    years = [int(found) for found in _YEAR.findall(clause)]
    return bool(years) and year - _REMEMBERED_YEARS <= max(years) < year


def _names_event(text: str, words: _StatusWords) -> bool:
    return words.has(text, "subject") or bool(kinds_of(text, words.language))
