"""From pairs of alike listings to events. The result depends on the listings alone, not on their order."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from msgspec import structs

from dogdays.catalogue.entries import Entry
from dogdays.catalogue.merging.likeness import CLASH, Likeness, likeness
from dogdays.events import Listing
from dogdays.events.stored import encode_listing

Pair = tuple[int, int]  # listing ids, the lower first
_BARELY = Likeness(score=1)  # so that a listing that is gone gives way to any that its source shows now


def pair_of(one: Entry, other: Entry) -> Pair:
    return (one.id, other.id) if one.id < other.id else (other.id, one.id)


def _are_apart(one: Entry, other: Entry) -> bool:
    """What one source lists twice is two events, and so is what staff keep apart."""
    return one.origin.id == other.origin.id or one.id in other.notes.apart or other.id in one.notes.apart


def judge(one: Entry, other: Entry) -> Likeness:
    if _are_apart(one, other):
        return CLASH
    verdict = likeness(one.listing, one.origin, other.listing, other.origin)
    if verdict.score or not one.event or one.event != other.event:
        return verdict
    # When an event moves, the source that still has the old date or place does not make a second one.
    for ours, theirs in product(_whereabouts(one), _whereabouts(other)):
        if (before := likeness(ours, one.origin, theirs, other.origin)).score:
            return _BARELY if one.gone or other.gone else before
    return verdict


def _whereabouts(entry: Entry) -> Iterator[Listing]:
    yield entry.listing
    seen = {(entry.listing.start, entry.listing.place.town)}
    for version in reversed(entry.notes.earlier):
        old = version.listing
        if (old.start, old.place.town) not in seen:
            seen.add((old.start, old.place.town))
            yield structs.replace(entry.listing, start=old.start, end=old.end, place=old.place)


class _Groups:
    def __init__(self, entries: Sequence[Entry], scores: Mapping[Pair, int]) -> None:
        self.of = {entry.id: [entry] for entry in entries}
        self._entries = {entry.id: entry for entry in entries}
        self.clashes = dict.fromkeys(scores, False)
        self.partners: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for (one, other), score in scores.items():
            self.partners[one].append((other, score))
            self.partners[other].append((one, score))

    def join(self, one: int, other: int) -> None:
        kept, dropped = self.of[one], self.of[other]
        if kept is not dropped:
            kept += dropped
            self.of.update(dict.fromkeys((entry.id for entry in dropped), kept))

    def fit(self, group: list[Entry], others: list[Entry]) -> bool:
        for one, other in product(group, others):
            pair = pair_of(one, other)
            if pair not in self.clashes:
                self.clashes[pair] = judge(one, other).clash and not self._is_bridged(one, other)
            if self.clashes[pair]:
                return False
        return True

    def _is_bridged(self, one: Entry, other: Entry) -> bool:
        """A source that matches both has moved the event from the day of one to that of the other."""
        days = {one.listing.first_day, other.listing.first_day}
        if len(days) == 1 or _are_apart(one, other):
            return False
        ours, theirs = ({number for number, _ in self.partners.get(each.id, ())} for each in (one, other))
        movers = (self._entries[number] for number in ours & theirs)
        return any(days <= {listing.first_day for listing in _whereabouts(mover)} for mover in movers)

    def has_rival(self, group: list[Entry], chosen: list[Entry], score: int) -> bool:
        """Whether the group could as well join another event, which cannot be the chosen one."""
        rivals = (self.of[n] for entry in group for n, its in self.partners[entry.id] if its >= score)
        return any(
            rival is not group
            and rival is not chosen
            and not self.fit(rival, chosen)
            and self.fit(rival, group)
            for rival in rivals
        )


def group(entries: Sequence[Entry], scores: Mapping[Pair, int]) -> tuple[list[list[Entry]], list[Pair]]:
    """The events, best matches first, and the pairs that were left apart because a rival is as good."""
    groups = _Groups(entries, scores)
    founders: dict[int, int] = {}
    for entry in entries:
        if entry.notes.together:
            groups.join(founders.setdefault(entry.notes.together, entry.id), entry.id)

    rank = {e.id: (e.origin.link, encode_listing(e.listing)) for e in entries if e.id in groups.partners}
    ordered = sorted(scores, key=lambda pair: (-scores[pair], sorted((rank[pair[0]], rank[pair[1]]))))
    contested = []
    for pair in ordered:
        one, other = groups.of[pair[0]], groups.of[pair[1]]
        if one is other or not groups.fit(one, other):
            continue
        if groups.has_rival(one, other, scores[pair]) or groups.has_rival(other, one, scores[pair]):
            contested.append(pair)
        else:
            groups.join(*pair)
    events = [members for number, members in groups.of.items() if members[0].id == number]
    return events, [(one, other) for one, other in contested if groups.fit(groups.of[one], groups.of[other])]
