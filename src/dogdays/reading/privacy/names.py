"""Where a text names persons. Each rule looks at one position, and says where the name there ends."""

from collections.abc import Callable
from enum import IntEnum, auto

from msgspec import Struct

from dogdays.reading.dates import grammar
from dogdays.reading.privacy.phrase import Phrase


class Field(IntEnum):
    TITLE = auto()
    NAME = auto()  # of a club, a publisher or a town
    VENUE = auto()
    PROSE = auto()


class Found(Struct, frozen=True, gc=False):
    """Positions of words: the cue and the name run from `begin`, the name alone from `name`."""

    begin: int
    name: int
    stop: int


class Search:
    def __init__(self, phrase: Phrase, field: Field, is_town: Callable[[str], bool], known: set[str]) -> None:
        self.phrase, self.field, self.is_town, self.known = phrase, field, is_town, known
        self.words, self.cues = phrase.words, phrase.cues

    def persons(self) -> list[Found]:
        found: list[Found] = []
        at = 0
        while at < len(self.words):
            person = self._announced(at) or self._unannounced(at)
            if person:
                stop = self._with_companions(person.stop)
                begin = self.phrase.lead_in(person.begin, found[-1].stop if found else 0)
                found.append(Found(begin, person.name, stop))
                at = stop
            else:
                at += 1
        return found

    # After a cue

    def _announced(self, at: int) -> Found | None:
        word, known = self.words[at], self.words[at].known
        if at + 1 == len(self.words):
            return None
        if word.role:
            return self._after_role(at)
        if self._opens_role(at) and (person := self._after_role(at + 1)):
            return Found(at, person.name, person.stop)
        if word.folded in known.honorifics:
            return self._after_honorific(at)
        if word.folded in self.cues.companions and not word.initial:
            return self._after_companion(at)
        if word.initial and word.folded in self.cues.companions and not self.phrase.mixed_case:
            return self._after_companion(at)
        return None

    def _opens_role(self, at: int) -> bool:
        two_words = f"{self.words[at].folded}{self.phrase.gaps[at + 1]}{self.words[at + 1].folded}"
        return at + 2 < len(self.words) and two_words in self.cues.roles

    def _after_role(self, at: int) -> Found | None:
        phrase, name = self.phrase, at + 1
        # "judged by", "Richter ist", "sous la direction de"
        while (
            name < min(at + 3, len(self.words) - 1) and phrase.is_link(name) and ":" not in phrase.gaps[name]
        ):
            name += 1
        word, gap = self.words[name], phrase.gaps[name]
        if word.role or word.folded in word.known.honorifics:
            person = self._announced(name) if name < len(self.words) - 1 and not word.surname else None
            if person or not word.surname:
                return person and Found(at, person.name, person.stop)
        if ":" in gap:
            sure = not phrase.names_club(name) and word.folded.isalpha()
        else:
            sure = (
                gap.strip(" .-–(/") == ""
                and phrase.capital[name]
                and (
                    self._initials(name)
                    or word.unknown
                    or self._listed(name)
                    or self._full_name(name)
                    or (word.everyday and not word.plain)
                )
                and (word.first_name or not phrase.names_club(name))
                and not (gap == "-" and not word.name)
            )
        return Found(at, name, phrase.name_end(name, sure=":" in gap)) if sure else None

    def _after_honorific(self, at: int) -> Found | None:
        phrase, name = self.phrase, at + 1
        while name < len(self.words) - 1 and (phrase.is_degree(name) or phrase.is_link(name)):
            name += 1
            if name > at + 4:
                return None
        word = self.words[name]
        if not phrase.capital[name] or phrase.gaps[name].strip(" .-") or not word.folded.isalpha():
            return None
        if word.plain and not (word.surname or word.first_name or word.initial):
            return None
        stop = phrase.name_end(name)
        if phrase.names_place(at, stop) and (self.field is Field.VENUE or "-" in phrase.gaps[stop]):
            return None
        patron = name == at + 1 and word.first_name and phrase.is_patron_of_club(at, stop)
        return None if patron else Found(at, name, stop)

    def _after_companion(self, at: int) -> Found | None:
        """The word after "mit", or two unknown words a little later: "mit Weltmeister Ugo Brandl"."""
        phrase = self.phrase
        for name in range(at + 1, min(at + 5, len(self.words))):
            word = self.words[name]
            if phrase.gaps[name].strip(" /:'’\"„“«") or word.club or word.role or phrase.is_fixed(name):
                return None
            if not phrase.capital[name]:
                continue
            pair = word.unknown and phrase.joined(name + 1) and self.words[name + 1].unknown
            alone = name == at + 1 and (self._listed(name) or (word.unknown and not phrase.lower_case))
            if pair or alone or self._full_name(name):
                stop = phrase.name_end(name)
                if phrase.names_club(name) and not word.first_name:
                    return None
                return Found(at, name, stop)
        return None

    def _with_companions(self, stop: int) -> int:
        """ "and", "&", "/" or a comma go on to the next person."""
        phrase = self.phrase
        while stop < len(self.words):
            stop = phrase.after_origin(stop)
            if stop == len(self.words):
                break
            gap, name = phrase.gaps[stop].strip(" .)"), stop
            if not gap and self.words[stop].folded in self.cues.joiners and stop + 1 < len(self.words):
                name += 1
            elif gap not in ("&", "/", "+", ","):
                break
            word = self.words[name]
            if not phrase.capital[name] or phrase.names_club(name) or phrase.is_fixed(name):
                break
            if not (word.unknown or word.initial or self._listed(name)):
                break
            end = phrase.name_end(name)
            if gap == "," and self.is_town(phrase.between(name, end)):
                break
            stop = end
        return stop

    # With no cue

    def _unannounced(self, at: int) -> Found | None:
        phrase, word = self.phrase, self.words[at]
        if word.key in self.known and not phrase.in_club_name(at) and not phrase.is_fixed(at):
            return Found(at, at, phrase.name_end(at))
        if (
            not phrase.capital[at]
            or (word.plain and not word.first_name and not word.initial)
            or phrase.is_fixed(at)
            or self._opens_with_month(at)
        ):
            return None
        if self._full_name(at) or self._initials(at) or self._surname_first(at) or self._alone(at):
            stop = phrase.name_end(at)
            if self._inverted(stop):
                stop = phrase.name_end(stop)
            if not self._is_something_else(at, stop):
                trailing = phrase.folded(stop) in self.cues.trailing or phrase.is_role_after_name(stop)
                return Found(at, at, stop + trailing)
        return None

    def _opens_with_month(self, at: int) -> bool:
        """ "Mai-Tanz", but not "Mai-Britt" or "Mai-Linh Zwirner"."""
        words, phrase = self.words, self.phrase
        if at + 1 == len(words) or phrase.gaps[at + 1] != "-" or words[at + 1].first_name:
            return False
        has_surname = phrase.joined(at + 2) and words[at + 2].unknown
        return not has_surname and bool(grammar(words[at].known.language, None).month(words[at].text))

    def _listed(self, at: int) -> bool:
        word = self.words[at]
        if word.ordinary and self.phrase.joined(at + 1):
            following = self.words[at + 1]
            if word.given and following.may_be_surname:
                return not self.phrase.lower_case or not following.ordinary
            if following.ordinary:
                return False
        return (word.first_name or word.surname) and not word.everyday

    def _full_name(self, at: int) -> bool:
        """A first name and a surname. A first name that is also a word needs a surer surname."""
        phrase, first = self.phrase, self.words[at]
        second = phrase.next_part(at)
        if not first.first_name or second is None or phrase.is_fixed(at):
            return False
        last = self.words[second]
        if last.initial:
            return (phrase.gaps[second + 1].startswith(".") and first.name) or self._initials(second)
        if first.everyday:
            dated = phrase.folded(at - 1).isdigit() or not first.given
            if last.surname and last.unknown and not dated:
                return True
            return (last.family or (last.unknown and not dated)) and not self.is_town(last.text)
        if phrase.gaps[second] == "-" and not last.first_name:
            return last.family or (last.unknown and phrase.gaps[second + 1] == "-")
        if last.plain:
            public = self.field is Field.VENUE and last.folded in self.cues.named_before
            sure = last.surname or (
                last.may_be_surname and not phrase.lower_case and not self.is_town(first.text)
            )
            return sure and not first.ordinary and not public and not last.club
        if first.ordinary or phrase.lower_case:
            return last.surname or last.unknown or (last.everyday and not phrase.lower_case)
        return len(last.text) > 4 or last.ordinary or last.unknown

    def _initials(self, at: int) -> bool:
        """ "H. Weber" and "J.-P. Roux", but not "e.V. Kassel" or "S.V. Nordheim"."""
        phrase, last = self.phrase, at
        while last < len(self.words) and self.words[last].initial and last < at + 4:
            last += 1
            if phrase.gaps[last].strip(" .-"):
                return False
        if last == at or phrase.gaps[at] in (".", "'", "’", "-", "/"):
            return False
        name = phrase.next_part(last - 1)
        if name is None or self.words[name].initial:
            return False
        word, dotted = self.words[name], "." in phrase.gaps[last]
        if word.known.word("".join(each.text for each in self.words[at:last])).club:
            return False
        if not dotted or last > at + 2:
            return word.surname and word.family and not self.is_town(word.text)
        # Many surnames are villages too, but several initials before a town are a club's.
        likely = (word.unknown or word.everyday) and (last == at + 1 or not self.is_town(word.text))
        return not word.plain and (word.surname or likely)

    def _surname_first(self, at: int) -> bool:
        """ "ROUX Élodie", "Kovács János", "Weber, H.", and two words of which only the surname is known."""
        phrase, word = self.phrase, self.words[at]
        if at + 1 == len(self.words) or not phrase.capital[at + 1] or word.everyday:
            return False
        following = self.words[at + 1]
        if self._inverted(at + 1):
            return (word.family or (word.unknown and phrase.opens_part(at))) and not self.is_town(word.text)
        if phrase.gaps[at + 1] != " " or not (word.unknown or word.surname):
            return False
        if following.initial:
            return word.family and phrase.gaps[at + 2].startswith(".")
        if following.first_name and following.name and not self._full_name(at + 1):
            shouted = word.text.isupper() and not following.text.isupper()
            return shouted or word.family or (word.unknown and not self.is_town(word.text))
        if not word.unknown or not following.unknown or self._full_name(at + 1):
            return False
        whole = phrase.opens_part(at) and phrase.closes_part(at + 2)
        sure = following.family and (following.surname or whole) and not phrase.lower_case
        aside = whole and self.field is Field.TITLE and "(" in phrase.gaps[at]
        return (sure or aside) and not self.is_town(word.text) and not self.is_town(following.text)

    def _inverted(self, at: int) -> bool:
        """A first name or initial that ends "Surname, First"."""
        phrase = self.phrase
        if at >= len(self.words) or phrase.gaps[at].strip() != "," or not phrase.closes_part(at + 1):
            return False
        word = self.words[at]
        return word.initial or (word.first_name and not word.everyday and not self.is_town(word.text))

    def _alone(self, at: int) -> bool:
        """One name is enough where it is all that is said, owns something, or follows a hint."""
        phrase, word = self.phrase, self.words[at]
        before = self.words[at - 1].folded if at and not phrase.gaps[at].strip(" :.") else ""
        stop = phrase.name_end(at)
        after = self.words[stop].folded if stop < len(self.words) and phrase.gaps[stop] == " " else ""
        if word.unknown and (
            after in self.cues.trailing or (stop > at + 1 and phrase.is_role_after_name(stop))
        ):
            return True
        if phrase.is_occasion and (word.name or (word.unknown and not phrase.lower_case) or self._listed(at)):
            return True
        owns = phrase.gaps[at + 1] in ("'", "’") and phrase.folded(at + 1) == "s"
        if (owns or after in self.cues.owned) and (word.first_name or word.surname) and not word.everyday:
            return True
        if not word.name or self.field is Field.PROSE:
            return False
        if before in self.cues.fillers and at > 1 and self.words[at - 2].folded in self.cues.owned:
            return True
        shortest = 5 if word.text.isupper() else 3  # clubs' abbreviations spell names by chance
        genitive = word.key[-1] == "s" and word.key[:-1] in word.known.first_names and phrase.joined(at + 1)
        return (
            (genitive and not word.surname)
            or before in self.cues.hints
            or self._stands_out(at)
            or before in self.cues.owned
            or (phrase.opens_part(at) and phrase.closes_part(at + 1) and len(word.text) > shortest)
        )

    def _stands_out(self, at: int) -> bool:
        """ "Platzdienst Müller", "Müller-Seminar". Not in English, where businesses bear surnames."""
        phrase, word = self.phrase, self.words[at]
        if self.field is not Field.TITLE or word.known.language == "en" or not phrase.mixed_case:
            return False
        last = (
            phrase.closes_part(at + 1) and at > 0 and phrase.gaps[at] == " " and self.words[at - 1].everyday
        )
        compound = phrase.opens_part(at) and phrase.gaps[at + 1] == "-" and phrase.joined(at + 1)
        compound = compound and self.words[at + 1].everyday
        return (last or compound) and not word.text.isupper() and not phrase.in_club_name(at)

    def _is_something_else(self, begin: int, stop: int) -> bool:
        """A town, or the patron of a club or of a public place."""
        phrase = self.phrase
        return (
            phrase.is_patron_of_club(begin, stop)
            or (self.field is Field.NAME and phrase.folded(begin - 1) in self.cues.branches)
            or phrase.names_place(begin, stop)
            or (phrase.folded(stop - 1) != "s" and self.is_town(phrase.between(begin, stop)))
            or (phrase.joined(begin) and self.is_town(phrase.between(begin - 1, stop)))
        )
