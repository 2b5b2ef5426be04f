"""Which language a text is written in, told from its common words and its letters."""

import re
from collections import Counter
from functools import cache

from dogdays.lexicon.files import LANGUAGES, profile

_SAMPLE = 4000
_SHORT_TEXT = 100  # words
_WORD = re.compile(r"[^\W\d_]{2,}|[^\W\d_](?!\d)")  # the A of the class A3 is not the Czech "and"
_ACCENTED = re.compile(r"[^\x00-\x7f\W\d]")
_KANA = re.compile("[\u3041-\u30fa]")
_ALIASES = {"no": "nb", "nn": "nb", "gsw": "de"}
_MOST_FOREIGN_LETTERS = 0.025


@cache
def _speakers() -> dict[str, list[str]]:
    speakers: dict[str, list[str]] = {}
    for language in LANGUAGES:
        for word in profile(language).common:
            speakers.setdefault(word, []).append(language)
    return speakers


def detect_language(text: str, declared: str | None = None, usual: str | None = None) -> str | None:
    """None when the text is in none of our languages, or too short to tell.

    The declared language settles close calls only, since many sites keep their template's English.
    The `usual` one of its country settles ties: "de" is a word of many.
    """
    original = _sample(text)
    sample = original.lower()
    declared = re.split("[-_]", declared.strip().lower())[0] if declared else None
    declared = _ALIASES.get(declared or "", declared)
    found = _WORD.findall(sample)
    letters = sum(map(len, found))
    if not sample.isascii() and len(_KANA.findall(sample)) * 20 > letters:
        return "ja"
    scores, distinct = _scores(Counter(found))
    if declared in scores:
        scores[declared] = scores[declared] * (1 if declared == "en" else 1.5) + 0.5
    best = max(scores, key=lambda language: (scores[language], language == usual), default=None)
    # It takes more to speak against a declared language, and more in a long text.
    needed = min(len(found) // 40, 5) + (1 if declared in (None, best) else 2 if declared == "en" else 4)
    if best and distinct[best] >= needed and _is_spelled_in(best, sample, letters):
        return best
    # A table of names and dates has few common words. Prose without them is another language.
    is_prose = (
        len(found) > _SHORT_TEXT and sum(map(str.islower, _WORD.findall(original))) * 3 > len(found) * 2
    )
    return (
        declared
        if declared in LANGUAGES and not is_prose and _is_spelled_in(declared, sample, letters)
        else None
    )


def _is_spelled_in(language: str, sample: str, letters: int) -> bool:
    if sample.isascii():
        return True
    own = profile(language).letters
    foreign = sum(letter not in own for letter in _ACCENTED.findall(sample))
    return foreign <= max(6, letters * _MOST_FOREIGN_LETTERS)


def _sample(text: str) -> str:
    """The beginning is often a menu, so the middle is heard too."""
    if len(text) <= _SAMPLE:
        return text
    middle = len(text) // 2
    return f"{text[: _SAMPLE // 2]} {text[middle : middle + _SAMPLE // 2]}"


def _scores(counts: Counter[str]) -> tuple[dict[str, float], Counter[str]]:
    speakers = _speakers()
    scores: dict[str, float] = {}
    distinct: Counter[str] = Counter()
    for word in sorted(counts.keys() & speakers.keys()):
        # A word that every row of a table repeats must not outvote the rest.
        weight = counts[word] ** 0.5 / len(speakers[word])
        for language in speakers[word]:
            scores[language] = scores.get(language, 0) + weight
            distinct[language] += 1
    return scores, distinct
