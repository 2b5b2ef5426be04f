"""The words of club names, towns and titles, in a form that different spellings share."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from dogdays.events import Kind
from dogdays.lexicon import fold

_CACHED = 8_000
_LONGEST_NAME = 16  # words
_WORD = re.compile(r"[^\W_]+")
_DOTTED = re.compile(r"(?<=\b\w)\. ?(?=\w\b)")  # e.V., H. S. V.
_ASIDE = re.compile(r"\(([^()]*)\)")
_TOWN_END = re.compile(r"[(,/]")
_COUNT = re.compile(r"\((\d)\)")
_YEAR = re.compile(r"1[89]\d\d|20\d\d")
_VOWEL = re.compile(r"[^b-df-hj-np-tv-xz]")


def plain_vowels(folded: str) -> str:
    """Alike whether ü was typed as ü, ue or u."""
    return folded.replace("ae", "a").replace("oe", "o").replace("ue", "u")


_DATA = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
_SPELLINGS: dict[str, str] = _DATA["spellings"]
_FILLER = frozenset(_DATA["filler"].split())
DOG, _SOCIETY, _CLUB, _EVENT, _QUALIFIERS, MOVE_NOTICES = (
    frozenset(plain_vowels(_DATA[name]).split())
    for name in ("dog", "society", "club", "event", "town_qualifiers", "move_notices")
)
_EVENT |= set(Kind)
_GENERIC = DOG | _SOCIETY | _CLUB
_CLUB_ENDINGS, _EVENT_ENDINGS = (tuple(_DATA[name].split()) for name in ("club_endings", "event_endings"))
_SIDES = {
    word: (question, side)
    for question, sides in enumerate(_DATA["sides"])
    for side, words in enumerate(sides)
    for word in words.split()
}


def words_of(text: str) -> list[str]:
    folded = fold(text)
    if "." in folded:
        folded = _DOTTED.sub("", folded)
    return [
        _SPELLINGS.get(word) or plain_vowels(word) for word in _WORD.findall(folded) if word not in _FILLER
    ]


def is_club_word(word: str) -> bool:
    """Also initials such as HSV, which say what sort of club it is and not which."""
    return word in _GENERIC or word.endswith(_CLUB_ENDINGS) or not _VOWEL.search(word)


class Name(Struct, frozen=True, gc=False):
    """A club's name."""

    words: tuple[str, ...]
    own: tuple[str, ...]  # those that other clubs do not share
    numbers: tuple[str, ...]
    aside: frozenset[str]  # in brackets

    @property
    def vague(self) -> bool:
        """Mere initials, or nothing but words that any club has."""
        if self.numbers and not all(map(is_year, self.numbers)):
            return False
        return all(map(is_club_word, self.own)) or (len(self.words) == 1 and len(self.words[0]) <= 6)


@lru_cache(_CACHED)
def name_of(text: str) -> Name:
    every = words_of(_ASIDE.sub(" ", text))[:_LONGEST_NAME]
    words = tuple(word for word in every if not word.isdigit())
    own = [word for word in words if not is_club_word(word)]
    initials = [word for word in words if word not in _GENERIC and not _VOWEL.search(word)]
    return Name(
        words,
        tuple(
            [word for word in own if len(word) > 3] or own or initials or (words if len(words) > 2 else ())
        ),
        tuple(word for word in every if word.isdigit()),
        frozenset(words_of(" ".join(_ASIDE.findall(text)))),
    )


def is_year(number: str) -> bool:
    return bool(_YEAR.fullmatch(number))


@lru_cache(_CACHED)
def town_of(text: str) -> tuple[str, ...]:
    """Frankfurt am Main and Frankfurt (Main) are both Frankfurt; coordinates tell namesakes apart."""
    words = _WORD.findall(plain_vowels(fold(_TOWN_END.split(text, 1)[0])))
    end = next((n for n, word in enumerate(words) if n and word in _QUALIFIERS), None)
    return tuple(_SPELLINGS.get(word, word) for word in words[:end] if not word.isdigit())


@lru_cache(_CACHED)
def words_in_town(text: str | None) -> frozenset[str]:
    return frozenset(words_of(text or ""))


class Title(Struct, frozen=True, gc=False):
    words: frozenset[str]  # without years
    own: frozenset[str]  # those that say more than "agility trial"
    numbers: frozenset[str]
    sides: frozenset[tuple[int, int]]  # question and answer: open or championship, (1) or (2)
    names_club: bool


@lru_cache(_CACHED)
def title_of(text: str) -> Title:
    words, own, numbers, names_club = [], [], [], False
    sides = [(-1, int(count)) for count in _COUNT.findall(text)]
    for word in words_of(text):
        if word.isdigit():
            if is_year(word):
                continue
            numbers.append(word)
        elif word in _SIDES:
            sides.append(_SIDES[word])
        elif word in _SOCIETY or word.endswith(_CLUB_ENDINGS):
            names_club = True
        elif not (word in _EVENT or word.endswith(_EVENT_ENDINGS) or is_club_word(word)):
            own.append(word)
        words.append(word)
    return Title(frozenset(words), frozenset(own), frozenset(numbers), frozenset(sides), names_club)
