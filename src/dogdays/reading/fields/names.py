"""What sort of thing a short text names."""

import re
from functools import cache, lru_cache

from dogdays.lexicon import Phrases, entries, fold, listed, phrases_of, spellings, understood
from dogdays.reading.fields.kinds import kinds_of

_WORD = re.compile(r"[^\W_]+")
_LONGEST_STOCK_PHRASE = 60


@cache
def _phrases(language: str | None, section: str, key: str) -> Phrases[bool]:
    return phrases_of(listed(understood(language), section, key))


@cache
def _stock_phrases(language: str | None) -> dict[str, str]:
    phrases = entries(understood(language), "entries", "placeholder", "call_to_action", "not_event_alone")
    return {"".join(_WORD.findall(form)): key for phrase, key in phrases for form in spellings(phrase)}


@lru_cache(maxsize=16)  # each text is asked several questions in a row
def _stock_phrase(text: str, language: str | None) -> str | None:
    if len(text) > _LONGEST_STOCK_PHRASE:
        return None
    letters = "".join(_WORD.findall(fold(text)))
    return _stock_phrases(language).get(letters) if letters else "placeholder"


def looks_like_club(text: str, language: str | None = None) -> bool:
    return _phrases(language, "names", "club").occur_in(fold(text))


def looks_like_venue(text: str, language: str | None = None) -> bool:
    return _phrases(language, "names", "venue").occur_in(fold(text))


def looks_like_street(text: str, language: str | None = None) -> bool:
    return _phrases(language, "names", "street").occur_in(fold(text))


def is_placeholder(text: str, language: str | None = None) -> bool:
    """It stands where a value is not known yet: "TBC", "n. n.", a dash."""
    return _stock_phrase(text, language) == "placeholder"


def is_call_to_action(text: str, language: str | None = None) -> bool:
    """The words of a link or a button: "Details", "read more"."""
    return _stock_phrase(text, language) == "call_to_action"


def is_not_event(title: str, language: str | None = None) -> bool:
    """Closed days, birthdays, litters and results; and holidays, unless a trial is named after one."""
    folded = fold(title)
    if _phrases(language, "entries", "not_event").occur_in(folded):
        return True
    if _stock_phrase(title, language) == "not_event_alone":
        return True
    return _phrases(language, "entries", "day_off").occur_in(folded) and not kinds_of(title, language)
