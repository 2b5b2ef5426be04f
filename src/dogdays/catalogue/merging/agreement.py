"""How far two sources agree on a club, a place or a title."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

from rapidfuzz.distance import Indel

from dogdays.catalogue.merging.wording import (
    DOG,
    Name,
    Title,
    is_club_word,
    is_year,
    plain_vowels,
    town_of,
)
from dogdays.events import Place
from dogdays.places import distance_km

_SAME_TOWN_KM = 3
_NEAR_KM = 25
_LONGEST_ABBREVIATION = 6


class Agreement(IntEnum):
    DIFFERENT = 0
    UNKNOWN = 1  # one of them does not say
    ALIKE = 2
    SAME = 3


def places_agree(one: Place, other: Place) -> Agreement:
    if one.country and other.country and one.country != other.country:
        return Agreement.DIFFERENT
    distance = _distance(one, other)
    if distance is not None and distance > _NEAR_KM:
        return Agreement.DIFFERENT
    town, other_town = town_of(one.town or ""), town_of(other.town or "")
    if town and town == other_town:
        return Agreement.SAME
    if distance is not None:
        return Agreement.SAME if distance <= _SAME_TOWN_KM else Agreement.ALIKE
    if not town or not other_town:
        return Agreement.UNKNOWN
    within = set(town) <= set(other_town) or set(other_town) <= set(town)
    mistyped = differ_by_a_typo(frozenset(town), frozenset(other_town))  # one of them is on no map
    return Agreement.ALIKE if within or mistyped else Agreement.DIFFERENT


def _distance(one: Place, other: Place) -> float | None:
    if one.latitude is None or one.longitude is None or other.latitude is None or other.longitude is None:
        return None
    return distance_km(one.latitude, one.longitude, other.latitude, other.longitude)


def _words_covered(short: str, words: Sequence[str]) -> int:
    """How many of the leading words `short` stands for: HSV for Hundesportverein, DTC for three."""
    for count in range(min(len(short), len(words)), 0, -1):
        if _same_but_for_a_typo(short, "".join(words[:count])):
            return count
        if len(short) <= _LONGEST_ABBREVIATION and _abbreviates(short, words[:count]):
            return count
    return 0


def _same_but_for_a_typo(word: str, other: str) -> bool:
    """A letter left out or doubled. A changed one is too often another name, as Hamburg and Homburg."""
    return word == other or (max(len(word), len(other)) > 5 and Indel.distance(word, other) == 1)


def _abbreviates(short: str, words: Sequence[str]) -> bool:
    if not short or not words:
        return not short and not words
    word = words[0]
    if short[0] != word[0]:
        return False
    letters = iter(word)
    for taken, letter in enumerate(short, 1):
        if letter not in letters:
            break
        # "HSV" may skip letters of Hundesportverein; other words give at most their first four.
        fits = taken == 1 or is_club_word(word) or (word.startswith(short[:taken]) and taken <= 4)
        if fits and _abbreviates(short[taken:], words[1:]):
            return True
    return False


def _strike_out(shorts: list[str], longs: list[str]) -> None:
    for short in list(shorts):
        for position in range(len(longs)):
            if count := _words_covered(short, longs[position:]):
                shorts.remove(short)
                del longs[position : position + count]
                break


@lru_cache(4_000)
def clubs_agree(one: Name, other: Name, town: frozenset[str]) -> Agreement:
    if one == other:
        return Agreement.SAME
    if _differ(one.numbers, other.numbers) or (one.aside and other.aside and one.aside != other.aside):
        return Agreement.DIFFERENT
    spelling, its = "".join(one.words), "".join(other.words)
    differing = set(one.words).symmetric_difference(other.words)
    in_initials = all(len(word) <= 4 and is_club_word(word) for word in differing)  # an SV is no HSV
    is_long = len(spelling) > 12 and len(one.words) == len(other.words)
    if is_long and not in_initials and _same_but_for_a_typo(spelling, its):
        return Agreement.SAME
    one, other = sorted((one, other), key=lambda name: name.words)
    left = [word for word in one.words if word not in other.words]
    right = [word for word in other.words if word not in one.words]
    _strike_out(left, right)
    _strike_out(right, left)
    left, right = ([word for word in words if word not in DOG] for words in (left, right))
    own_left, own_right = ([word for word in words if not is_club_word(word)] for words in (left, right))
    shared = set(one.own) - set(left) or set(other.own) - set(right)
    if (own_left and own_right) or (not shared and (left or right)):
        # Initials may be a federation's, or stand for the name in a way that is not plain.
        return Agreement.UNKNOWN if one.vague != other.vague else Agreement.DIFFERENT
    if (left and right) or set(own_left + own_right) - town:
        return Agreement.ALIKE
    return Agreement.SAME


def _differ(numbers: tuple[str, ...], others: tuple[str, ...]) -> bool:
    """A founding year may be left out; any other number is part of the name."""
    if numbers and others:
        return numbers != others
    return not all(is_year(number) or number == "1" for number in numbers + others)


def titles_agree(one: Title, other: Title, known: frozenset[str]) -> Agreement:
    """`known` holds the words of the town and the club, which some titles repeat."""
    if one.words - known == other.words - known:
        return Agreement.SAME
    if within_but_for_a_typo(one.words - known, other.words - known):
        return Agreement.ALIKE
    own, other_own = one.own - known, other.own - known
    if not own or not other_own:
        return Agreement.UNKNOWN
    if own <= other_own or other_own <= own or 2 * len(own & other_own) > len(own | other_own):
        return Agreement.ALIKE
    return Agreement.DIFFERENT


def differ_by_a_typo(words: frozenset[str], others: frozenset[str]) -> bool:
    """By a letter left out or doubled in one word, as "Raly Obedience" and "Rally Obedience" do."""
    if len(words - others) != 1 or len(others - words) != 1:
        return False
    return is_mistyped(*words ^ others)


def within_but_for_a_typo(words: frozenset[str], others: frozenset[str]) -> bool:
    """One has all words of the other, of which one is mistyped, and perhaps some more."""
    few, many = sorted((words - others, others - words), key=len)
    return len(few) == 1 and any(is_mistyped(min(few), word) for word in many)


def is_mistyped(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if len(short) <= 2 or not (one + other).isalpha():
        return False
    # "Hoopers" without its p is "Hooers", whose "oe" has been taken for an umlaut.
    shortened = (plain_vowels(long[:at] + long[at + 1 :]) for at in range(len(long)))
    distance = Indel.distance(short, long)
    return distance == 1 or (distance == 2 and short in shortened)


def are_twins(one: Title, other: Title) -> bool:
    """Show (1) and Show (2); the open show and the championship show."""
    if one.numbers and other.numbers and not (one.numbers <= other.numbers or other.numbers <= one.numbers):
        return True
    ours, theirs = one.sides - other.sides, other.sides - one.sides
    return any(question == asked for question, _ in ours for asked, _ in theirs)
