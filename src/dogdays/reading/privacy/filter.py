"""Takes persons out of the texts of one document."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from urllib.parse import unquote_plus, urlsplit

from msgspec.structs import replace

from dogdays.events import Place
from dogdays.lexicon import fold, language_of_country
from dogdays.lexicon.persons import name_key
from dogdays.places import is_town
from dogdays.places.areas import area_named, joint_area
from dogdays.places.names import key_of
from dogdays.reading.fields import looks_like_club, looks_like_venue
from dogdays.reading.privacy.contacts import without_contacts
from dogdays.reading.privacy.japanese import is_japanese_occasion, without_japanese_names
from dogdays.reading.privacy.leftovers import without_gaps, without_leftovers
from dogdays.reading.privacy.names import find_persons
from dogdays.reading.privacy.phrase import Field, Phrase, is_occasion
from dogdays.reading.privacy.words import WORD, Word, vocabulary

_OPEN_ASIDE = re.compile(r"\([^()]*+$")
_MAIL_IN_ADDRESS = re.compile(r"[\w.+-]@[\w-]+\.\w|(?:wa\.me/|phone=|tel[:=]) ?\+?\d{6}")
# Not wa.me, whose paths are phone numbers.
_PLAIN_ORIGIN = re.compile(r"https?://[a-z0-9.-]+(?<!wa\.me)(?::\d{1,5})?(?=/)")
_SLUG_WORD = re.compile(r"[^\W\d_]+|[/?&=#]")
_FILE_ENDING = re.compile(r"\.(?:html?|php|aspx?|pdf|ics|xlsx?|docx?)\b", re.I)
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})")

_PART_OF_A_NUMBER = re.compile(r"\d{6}|\d{3,5}[ /-]\d{3}")


class Filter:
    """A name that is plain in one place of the document is taken out of the others too."""

    def __init__(
        self,
        language: str | None,
        country: str | None,
        persons: Iterable[str] = (),
        abroad: Iterable[str | None] = (),
    ) -> None:
        """`abroad` are the countries of its events. A portal in English keeps a German club's own words."""
        spoken = {language_of_country(each) for each in abroad if each and each != country} - {language}
        self._vocabulary = vocabulary(language, country, frozenset(filter(None, spoken)))
        self._country = country
        self._is_town = self._vocabulary.is_town
        self.language = self._vocabulary.language
        self._known: set[str] = set()  # name keys
        self._stated: set[str] = set()  # whole texts
        self._marked: dict[tuple[str, Field], str] = {}
        for person in set(persons):
            words = self._vocabulary.words(person)
            # Clubs are often filed as persons, and are told by a word that no person's name has.
            if not any(word.everyday and not word.may_stand_by_name for word in words):
                self._remember(words)
                self._stated.add(person)

    def learn(self, titles: Iterable[str], names: Iterable[str], venues: Iterable[str]) -> None:
        for texts, field in ((titles, Field.TITLE), (names, Field.NAME), (venues, Field.VENUE)):
            for text in texts:
                self._mark(text, field)
        # Earlier texts were read without the names that later ones showed.
        if self._known and self._shows_known_name(" ".join(self._marked.values())):
            self._marked = {
                key: text for key, text in self._marked.items() if not self._shows_known_name(text)
            }

    def title(self, text: str) -> str:
        return without_gaps(self._mark(text, Field.TITLE))

    def text(self, text: str) -> str:
        return without_gaps(self._mark(text, Field.PROSE))

    def name(self, text: str) -> str:
        """A club's name. "Hundeschule" or "Team" without its owner names nobody."""
        marked = self._mark(text, Field.NAME)
        if "\0" not in marked:
            return text
        rest = without_gaps(marked)
        words = self._vocabulary.words(rest)
        return rest if any(word.club or word.unknown for word in words) else ""

    def place(self, place: Place) -> Place:
        venue = place.venue and self._venue(place.venue)
        town, region = self._town(place), self._region(place.region)
        if venue and place.town and not town and not self._is_public(venue):
            venue = None  # of "bei Kranich, Amselweg 3", whose first part was taken for the town
        postcode = place.postcode if _is_postcode(place.postcode) else None
        if (venue, town, region, postcode) == (place.venue, place.town, place.region, place.postcode):
            return place
        place = replace(place, venue=venue, town=town, region=region, postcode=postcode)
        if venue is None and place.latitude is not None and place.longitude is not None:
            # A kilometre or so: near enough for a search, too far to find a door.
            return replace(place, latitude=round(place.latitude, 2), longitude=round(place.longitude, 2))
        return place

    def is_private_occasion(self, title: str) -> bool:
        """Of a title that names a person: a birthday is no event, and its day is personal even unnamed."""
        known = self._vocabulary
        return is_occasion(title, known.words(title), known) or is_japanese_occasion(title)

    def names_person(self, url: str, own_address: str = "") -> bool:
        """Whether a link spells a person. The host of the document's own address is the operator's."""
        scheme, _, rest = url.partition("//")
        host, slash, path = rest.partition("/")
        path = unquote_plus(slash + path)
        if _MAIL_IN_ADDRESS.search(host + path):
            return True
        if self._known:
            foreign = "" if own_address.startswith(f"{scheme}//{host}") else host
            if any(map(self._holds_known_name, WORD.findall(name_key(fold(f"{foreign} {path}"))))):
                return True
        words = " ".join(_SLUG_WORD.findall(_CAMEL_HUMP.sub(" ", _FILE_ENDING.sub("", path)).lower()))
        return "\0" in self._without_names(words, Field.TITLE, learning=False)

    def _shows_known_name(self, text: str) -> bool:
        return not self._known.isdisjoint(WORD.findall(name_key(fold(text))))

    def _holds_known_name(self, word: str) -> bool:
        """Addresses run words together: "zwirnagelseminar"."""
        lengths = range(6, min(len(word), 30) + 1)
        return any(word[:length] in self._known or word[-length:] in self._known for length in lengths)

    def _venue(self, text: str) -> str | None:
        """A private home goes whole, with its street. Of other venues, what stands before a person stays."""
        marked = self._mark(text, Field.VENUE)
        if self._is_home(text):
            return text if marked == text and looks_like_club(text, self.language) else None
        if "\0" not in marked:
            return text
        before = without_gaps(_OPEN_ASIDE.sub("", marked.partition("\0")[0]) + "\0")
        owned = any(word.folded in self._vocabulary.cues.owned for word in self._vocabulary.words(before))
        return before if self._is_public(before) and not owned else None

    def _is_home(self, text: str) -> bool:
        return any(word.folded in self._vocabulary.cues.homes for word in self._vocabulary.words(text))

    def _is_public(self, venue: str) -> bool:
        return looks_like_venue(venue, self.language) or looks_like_club(venue, self.language)

    def _town(self, place: Place) -> str | None:
        kept = self._locality(place.town)
        is_abroad = place.town and kept != place.town and is_town(place.town, place.country)
        return place.town if is_abroad else kept

    def _region(self, text: str | None) -> str | None:
        """Lorraine is a first name too."""
        kept = self._locality(text)
        is_area = (
            text
            and kept != text
            and (area_named(key_of(text), self._country) or joint_area(text, self._country))
        )
        return text if is_area else kept

    def _locality(self, text: str | None) -> str | None:
        if text and _PART_OF_A_NUMBER.search(text):
            return None  # the word beside a phone number is likely its owner
        if not text or self._is_town(text):
            return text
        # What is no town may be a venue, and hold a person as venues do.
        if all("\0" not in self._mark(text, field) for field in (Field.NAME, Field.VENUE)):
            return None if self._is_home(text) else text
        rest = without_gaps(self._mark(text, Field.NAME))
        return rest if self._is_town(rest) else None

    def _mark(self, text: str, field: Field) -> str:
        """The text with a NUL in place of each person, address and number."""
        marked = self._marked.get((text, field))
        if marked is None:
            if text in self._stated and not self._is_town(text):
                marked = "\0"
            else:
                marked = self._without_names(without_japanese_names(without_contacts(text)), field)
            self._marked[text, field] = marked = without_leftovers(marked, self._vocabulary, field)
        return marked

    def _without_names(self, text: str, field: Field, learning: bool = True) -> str:
        words = self._vocabulary.words(text)
        if not self._may_name_person(text, words):
            return text
        phrase = Phrase(text, words, self._vocabulary, field)
        found = find_persons(phrase, self._known)
        if learning:
            for person in found:
                self._remember(phrase.words[person.name : person.stop], sure=person.stop > person.name + 1)
        return phrase.without([(person.begin, person.stop) for person in found]) if found else text

    def _may_name_person(self, text: str, words: list[Word]) -> bool:
        """A quick look, which spares most texts the search."""
        before, known = None, self._known
        for word in words:
            if word.alerts or word.key in known:
                return True
            if before and (before.initial or word.unlisted) and word.alerts_after(before):
                return True
            before = word
        has_aside = "(" in text or ":" in text
        return "\0" in text or (has_aside and any(word.unlisted and word.unknown for word in words))

    def _remember(self, words: list[Word], sure: bool = True) -> None:
        """A lone unknown word after "mit" may be a noun, which is not worth losing elsewhere."""
        names = (word for word in words if word.unknown and len(word.key) > 3 and (sure or word.name))
        self._known.update(
            word.key for word in names if word.key in self._known or not self._is_town(word.text)
        )


def _is_postcode(text: str | None) -> bool:
    return bool(text and len(text) <= 10 and (len(text) < 9 or not text.isdigit()) and "@" not in text)


def repeats_dropped_words(url: str, unfiltered: str, filtered: str) -> bool:
    """A link made from a title spells its persons in small letters, where "pat-field" looks like none."""
    kept, slug = (set(WORD.findall(name_key(fold(text)))) for text in (filtered, unquote_plus(url)))
    capitalised = (name_key(fold(word)) for word in WORD.findall(unfiltered) if word[0].isupper())
    return any(len(word) > 2 and word in slug and word not in kept for word in capitalised)


@lru_cache(maxsize=2_000)  # it is asked about at each step from its link to the log, and many sites have it
def _is_harmless(path: str) -> bool:
    return not Filter(None, None).names_person(f"//{path}")


def safe_address(url: str) -> str:
    """An address for a log, with "…" for each part of its path or query that spells a person."""
    if (plain := _PLAIN_ORIGIN.match(url)) and _is_harmless(url[plain.end() :]):
        return url
    privacy = Filter(None, None)
    try:
        parts = urlsplit(url)
    except ValueError:
        return "…"
    if not privacy.names_person(url) and "@" not in parts.netloc:
        return url
    origin = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
    pieces = re.split(r"([/?&])", parts.path + (f"?{parts.query}" if parts.query else ""))
    safe = origin + "".join("…" if privacy.names_person(f"{origin}/{piece}") else piece for piece in pieces)
    return f"{origin}/…" if privacy.names_person(safe) else safe


def may_be_persons(texts: Sequence[str], language: str | None, country: str | None, sure: bool) -> bool:
    """Whether a column that nothing explains holds bare names. To be `sure`, half are spelt like names."""
    known = vocabulary(language, country, frozenset())
    names = [[word for word in known.words(text) if not word.initial] for text in texts]
    if not all(0 < len(words) < 4 and all(word.unknown for word in words) for words in names):
        return False
    spelt = sum(any(word.unlike_word for word in words) for words in names)
    return 2 * sum(map(known.is_town, texts)) <= len(texts) and (not sure or 2 * spelt >= len(texts) > 0)


def without_persons(text: str, language: str | None = None) -> str:
    """For stored text that is no part of a listing."""
    return Filter(language, None).text(" ".join(text.replace("\0", "").split()))
