"""A page's schema.org data and its visible text, put together. The data wins; the text fills its gaps."""

from msgspec.structs import replace

from dogdays.events import Listing
from dogdays.reading.model import Reading
from dogdays.reading.schema.gaps import FEW
from dogdays.sameness import Leeway, ListingIndex, are_sessions, as_printed, filled, is_same_event


def merged(structured: Reading, visible: Reading) -> Reading:
    if not structured.listings:
        return replace(visible, problems=structured.problems + visible.problems)
    twins, extra = _twins(structured.listings, visible.listings)
    listings, origins = as_printed(structured.listings, visible.listings, twins), structured.origins[:]
    for number, twin in twins.items():
        seen = visible.listings[number]
        listings[twin] = filled(listings[twin], seen)
        if seen.title and listings[twin].title.endswith(seen.title) and listings[twin].title[0].isdigit():
            listings[twin] = replace(listings[twin], title=seen.title)  # the data has the date in its name
        if origins and visible.origins:
            origins[twin] = _origins(
                origins[twin], visible.origins[number], structured.listings[twin], listings[twin]
            )
    is_fuller = (
        len(structured.listings) <= FEW or len(extra) < len(visible.listings) or len(extra) > len(listings)
    )
    if visible.doubt or not is_fuller:
        extra = []
    return replace(
        structured,
        listings=listings + [visible.listings[number] for number in extra],
        origins=origins + [visible.origins[number] for number in extra if visible.origins],
        persons=structured.persons + visible.persons,
        publisher=structured.publisher or visible.publisher,
        language=structured.language or visible.language,
    )


def _twins(data: list[Listing], visible: list[Listing]) -> tuple[dict[int, int], list[int]]:
    """The indexes of the visible events that the data has, each with its index there, and of the others."""
    known = ListingIndex(data)
    twins, extra = known.pairs(visible, Leeway.CLOCK), []
    taken = set(twins.values())
    # With one event that day in the data, another title is more likely a misreading than a second event.
    is_covered = len(visible) <= len(data) + FEW and (len(data) > 1 or len(visible) == 1)
    for number, seen in enumerate(visible):
        if number in twins:
            continue
        same_day = known.on(seen.first_day)
        only = same_day[0] if is_covered and len(same_day) == 1 else None
        if only is None:
            extra.append(number)
        elif only not in taken and (len(visible) == 1 or not are_sessions(data[only], seen, Leeway.CLOCK)):
            twins[number] = only
            taken.add(only)
        elif are_sessions(data[only], seen, Leeway.NONE) or not is_same_event(
            data[only], seen, Leeway.WORDING
        ):
            extra.append(number)
    return twins, extra


def _origins(own: dict[str, str], seen: dict[str, str], before: Listing, after: Listing) -> dict[str, str]:
    changed = [key for key in Listing.__struct_fields__ if getattr(before, key) != getattr(after, key)]
    if "place" in changed:
        changed += [key for key in ("venue", "town") if not getattr(before.place, key)]
    return own | {key: seen[key] for key in changed if key in seen}
