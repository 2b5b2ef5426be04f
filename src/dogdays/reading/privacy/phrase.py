"""A text as words and the gaps between them, with what their neighbours say of them."""

from dogdays.reading.fields import kinds_of
from dogdays.reading.privacy.words import WORD, Vocabulary

_INSIDE_NAME = frozenset({" ", "-", "'", "’"})
_LONGEST_NAME = 7
_REACH = 5  # how many words away a club's or a place's word still speaks for a name


def is_occasion(text: str, known: Vocabulary) -> bool:
    """A birthday or the like, and not a club's."""
    words = known.words(text)
    return (
        not known.cues.occasions.isdisjoint([word.folded for word in words])
        and not any(word.club for word in words)
        and not kinds_of(text, known.language)
    )


class Phrase:
    """`gaps[n]` stands before `words[n]`, and one more after the last word."""

    def __init__(self, text: str, known: Vocabulary) -> None:
        self.cues, self.is_occasion = known.cues, is_occasion(text, known)
        self.words, self.gaps = known.words(text), WORD.split(text)
        self.lower_case = text.islower()
        self.mixed_case = not self.lower_case and not text.isupper()
        self.capital = [self.lower_case or word.capital for word in self.words]
        for at, word in enumerate(self.words[:-1]):
            # A whole name typed in small letters
            if not self.capital[at] and word.first_name and word.name and self.gaps[at + 1] == " ":
                cued = at and (self.words[at - 1].role or self.folded(at - 1) in self.cues.companions)
                following = self.words[at + 1]
                if not following.capital and following.unknown and (cued or following.surname):
                    self.capital[at] = self.capital[at + 1] = True

    def folded(self, at: int) -> str:
        return self.words[at].folded if 0 <= at < len(self.words) else ""

    def between(self, begin: int, stop: int) -> str:
        """The text of these words."""
        rest = (self.gaps[at] + self.words[at].text for at in range(begin + 1, stop))
        return self.words[begin].text + "".join(rest)

    def joined(self, at: int) -> bool:
        """Whether this word is capitalised and could go on with a name that the one before is part of."""
        return 0 < at < len(self.words) and self.capital[at] and self._touches(at)

    def _touches(self, at: int) -> bool:
        gap = self.gaps[at]
        return gap in _INSIDE_NAME or (gap in (".", ". ", ".-") and len(self.words[at - 1].text) <= 2)

    def opens_part(self, at: int) -> bool:
        return at == 0 or not self._touches(at)

    def closes_part(self, stop: int) -> bool:
        return stop >= len(self.words) or not self._touches(stop)

    def is_link(self, at: int) -> bool:
        """A small word between a cue and its name."""
        word = self.words[at]
        small = word.folded in self.cues.fillers or word.folded in self.cues.particles
        return small and not word.initial

    def is_degree(self, at: int) -> bool:
        """A further honorific, or the tail of one: "Prof. Dr. med. vet.", "Sig.ra"."""
        word = self.words[at]
        tail = not word.capital and len(word.text) <= 4 and "." in self.gaps[at]
        return tail or word.folded in word.known.honorifics

    def is_role_after_name(self, at: int) -> bool:
        """ "Eva Weber (Richterin)", "Jo Smith, judge"."""
        if at >= len(self.words) or not self.words[at].role or self.gaps[at].strip() not in ("(", ","):
            return False
        return at + 1 == len(self.words) or self.gaps[at + 1].strip()[:1] in (")", ",", ";")

    def next_part(self, at: int) -> int | None:
        """The next capitalised word of a name, past particles such as "van der"."""
        for following in range(at + 1, min(at + 4, len(self.words))):
            word = self.words[following]
            if not self._touches(following):
                break
            if word.initial and self.gaps[following + 1] not in ("'", "’"):
                return following
            if word.folded not in self.cues.particles:
                return following if self.capital[following] else None
        return None

    def name_end(self, begin: int, sure: bool = False) -> int:
        """Where the name that starts here stops. After a `sure` cue its second word may be any word."""
        last = begin
        while last < begin + _LONGEST_NAME and (at := self.next_part(last)) is not None:
            word, previous = self.words[at], self.words[last]
            expected = (previous.first_name or previous.initial or sure) and not word.club
            if (
                self.gaps[at + 1].lstrip().startswith(":")
                and word.plain
                and not (word.surname and last == begin)
            ):
                break
            belongs = (
                word.unknown
                or (word.initial and (expected or self.gaps[at + 1].startswith(".")))
                or (not word.everyday and (expected or word.surname or self.gaps[at] == "-"))
                or (expected and not word.plain and not (previous.surname and last > begin))
                or (expected and word.surname and (last == begin or previous.initial))
            )
            belongs = belongs or (
                word.may_be_surname and not self.lower_case and self._lacks_surname(begin, at)
            )
            if not belongs:
                break
            last = at
        owns = self.gaps[last + 1] in ("'", "’") and self.folded(last + 1) == "s"
        return last + 1 + owns

    def _lacks_surname(self, begin: int, stop: int) -> bool:
        """Only first names so far, or the "Saint" of "Saint-Jean"."""
        words = self.words[begin:stop]
        return all(word.first_name for word in words) or (
            stop > begin + 1 and words[-1].folded in self.cues.saints
        )

    def after_origin(self, stop: int) -> int:
        """Past a judge's country or state in brackets."""
        bracketed = self.gaps[stop].strip(" .") == "(" and self.gaps[stop + 1].startswith(")")
        word = self.words[stop]
        return stop + 1 if bracketed and len(word.text) <= 3 and word.text.isupper() else stop

    def lead_in(self, begin: int, earliest: int) -> int:
        """Back over the words that only lead to a name: "mit der bekannten", "by"."""
        for at in range(begin - 1, max(begin - _REACH, earliest - 1), -1):
            if self.gaps[at + 1].strip(" :/'’"):
                break
            if self.folded(at) in self.cues.companions:
                return at
            if self.words[at].capital and self.mixed_case:
                break
        while begin > earliest and not self.gaps[begin].strip(" :.'’") and self._only_leads(begin - 1):
            begin -= 1
        care_of = begin > earliest + 1 and (self.folded(begin - 2), self.folded(begin - 1)) == ("c", "o")
        return begin - 2 * care_of

    def _only_leads(self, at: int) -> bool:
        word = self.words[at]
        return not word.initial and (word.folded in self.cues.fillers or word.folded in self.cues.joiners)

    def is_fixed(self, at: int) -> bool:
        """Part of a breed's, a saint's or a feast's name."""
        before, word, after = self.folded(at - 1), self.folded(at), self.folded(at + 1)
        phrases = self.cues.phrases
        return (
            f"{word} {after}" in phrases
            or f"{before} {word}" in phrases
            or (before in self.cues.saints and not self.gaps[at].strip(" .-"))
        )

    def _part_after(self, begin: int) -> list[int]:
        """The words from here to the next punctuation mark."""
        part: list[int] = []
        for at in range(begin, min(begin + _REACH + 1, len(self.words))):
            if not (self._touches(at) or self.gaps[at] == " & "):
                break
            part.append(at)
        return part

    def _part_before(self, stop: int) -> list[int]:
        """The words before this one back to a punctuation mark, the nearest first."""
        part: list[int] = []
        for at in range(stop - 1, max(stop - _REACH - 1, -1), -1):
            if not (self._touches(at + 1) or self.gaps[at + 1] in (". ", ".", " „", ' "', " « ", " “")):
                break
            part.append(at)
        return part

    def names_club(self, begin: int) -> bool:
        """Whether a club's name starts here."""
        return any(self.words[at].club for at in (begin, *self._part_after(begin + 1)) if self.capital[at])

    def in_club_name(self, at: int) -> bool:
        return any(self.words[near].club for near in (*self._part_before(at), *self._part_after(at + 1)))

    def is_patron_of_club(self, begin: int, stop: int) -> bool:
        """ "HSV Hermann Löns". In "HSV Nordheim Eva Weber" the club has its name, and a person follows."""
        if self.folded(begin - 1) in self.cues.owned:
            return False
        for part in (self._part_before(begin), self._part_after(stop)):
            words = [self.words[at] for at in part]
            linked = any(word.folded in self.cues.companions or word.role for word in words)
            named = any(word.unknown and word.capital and not word.text.isupper() for word in words)
            if any(word.club for word in words) and not linked and not named:
                return True
        return False

    def names_place(self, begin: int, stop: int) -> bool:
        """ "Salle Jean Moulin", "Friedrich-Ebert-Halle", "Ann Morrison Memorial Park"."""
        for at in self._part_before(begin):
            if self.folded(at) in self.cues.named_after:
                return True
            if not self.words[at].capital and self.folded(at) in self.cues.companions:
                break
            if self.words[at].role or at < begin - 2:
                break
        following = [at for at in self._part_after(stop)[:2] if self.capital[at]]
        ending = [stop - 1] if stop > begin + 2 else []
        return any(self.folded(at) in self.cues.named_before for at in following + ending)

    def without(self, spans: list[tuple[int, int]]) -> str:
        """The text with a NUL in place of each span of words."""
        pieces, kept = [], 0
        for begin, stop in [*spans, (len(self.words), len(self.words))]:
            pieces += [self.gaps[at] + self.words[at].text for at in range(kept, begin)]
            pieces.append(self.gaps[begin] + ("\0" if stop > begin else ""))
            kept = stop
        return "".join(pieces)
