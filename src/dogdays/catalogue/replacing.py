"""Whether a reading is still the same calendar, or something else in its place, as on a sold domain. Pure."""

from collections.abc import Sequence

from rapidfuzz.fuzz import token_sort_ratio
from rapidfuzz.process import extractOne

from dogdays.catalogue.entries import Entry, Presence
from dogdays.catalogue.merging.wording import title_of
from dogdays.events import Basis, Kind, Listing

_SEVERAL = 3
_ALIKE = 80  # titles, out of 100
_SAMPLE = 60  # new listings that are judged
_NOT_ONLY_FOR_DOGS = frozenset({Kind.SEMINAR, Kind.TRAINING, Kind.MEETING, Kind.OTHER})

Pair = tuple[Entry, Listing]


def recognised(pairs: list[Pair], listings: Sequence[Listing]) -> list[Pair]:
    """One unknown title on a known day is an edit. Three or more may be another calendar's events."""
    familiar = [
        (entry, new)
        for entry, new in pairs
        if new.title == entry.listing.title or _is_familiar(new, [_wording(entry.listing)])
    ]
    return pairs if len(pairs) - len(familiar) < _SEVERAL and 2 * len(pairs) > len(listings) else familiar


def is_replaced(
    stored: Sequence[Entry], known: int, new: Sequence[Listing], lost: int, was_replaced: bool
) -> bool:
    """`known` counts tonight's listings that were stored, `lost` the coming events if most are missing.

    A new season's list is all new too. But it drops few coming events, and is about dogs or like the last.
    """
    if len(new) <= known:
        return False
    if lost >= _SEVERAL:
        return True
    if len(new) < _SEVERAL and not lost and not (was_replaced or _is_in_doubt(stored)):
        return False
    sample, titles = new[:: 1 + len(new) // _SAMPLE], list({_wording(entry.listing) for entry in stored})
    return 3 * sum(_is_familiar(listing, titles) for listing in sample) < len(sample)


def _is_in_doubt(stored: Sequence[Entry]) -> bool:
    """Events went missing, and nothing was added since. That they are past by now settles nothing."""
    latest = max((entry.added_at for entry in stored), default=0)
    return any(e.notes.presence is Presence.DOUBTED and e.notes.missed_at > latest for e in stored)


def _wording(listing: Listing) -> str:
    return " ".join(sorted(title_of(listing.title).words))


def _is_familiar(listing: Listing, titles: list[str]) -> bool:
    if listing.kinds_basis is Basis.STATED and not _NOT_ONLY_FOR_DOGS.issuperset(listing.kinds):
        return True
    return extractOne(_wording(listing), titles, scorer=token_sort_ratio, score_cutoff=_ALIKE) is not None
