"""How alike a stored listing and one of tonight's are, both of one source. Pure."""

from collections.abc import Hashable

from rapidfuzz.fuzz import token_set_ratio

from dogdays.catalogue.merging.agreement import (
    Agreement,
    are_twins,
    clubs_agree,
    within_but_for_a_typo,
)
from dogdays.catalogue.merging.likeness import kinds_of_listings_agree, places_of_listings_agree
from dogdays.catalogue.merging.wording import MOVE_NOTICES, name_of, title_of, town_of, words_in_town
from dogdays.events import Listing


def series_of(listing: Listing) -> Hashable:
    return title_of(listing.title).words, town_of(listing.place.town or ""), listing.organiser


def _name(listing: Listing) -> frozenset[str]:
    return title_of(listing.title).words - words_in_town(listing.place.town) - MOVE_NOTICES


def are_namesakes(one: Listing, other: Listing) -> bool:
    """One title is the other with words added or with a typo, whatever town they name."""
    name, its = _name(one), _name(other)
    return bool(name and its and (name <= its or its <= name or within_but_for_a_typo(name, its))) and not (
        kinds_of_listings_agree(one, other) is Agreement.DIFFERENT
        or are_twins(title_of(one.title), title_of(other.title))
    )


def announces_move(old: Listing, new: Listing) -> bool:
    is_noted = (title_of(new.title).words - title_of(old.title).words) & MOVE_NOTICES
    return bool(is_noted) and are_namesakes(old, new) and not other_club(old, new)


def other_club(old: Listing, new: Listing) -> bool:
    if not old.organiser or not new.organiser:
        return False
    return clubs_agree(name_of(old.organiser), name_of(new.organiser), frozenset()) is Agreement.DIFFERENT


def fit_reported(old: Listing, new: Listing) -> float:
    return are_namesakes(old, new) and fit_on_same_day(old, new)


def fit_on_same_day(old: Listing, new: Listing) -> float:
    same_title = old.title == new.title
    same_page = bool(old.url) and old.url == new.url
    same_club = bool(old.organiser) and old.organiser == new.organiser
    place, kind = places_of_listings_agree(old, new), kinds_of_listings_agree(old, new)
    if other_club(old, new) and not (same_title and place is Agreement.SAME):
        return 0
    title, its = title_of(old.title), title_of(new.title)
    is_lengthened = bool(title.words) and title.words < its.words  # "Obedience" to "Rally obedience"
    if not same_title and ((kind is Agreement.DIFFERENT and not is_lengthened) or are_twins(title, its)):
        return 0
    wording = token_set_ratio(old.title.lower(), new.title.lower()) / 100
    if place is Agreement.DIFFERENT:
        # On a portal, the same title in another town is another club's event.
        enough = wording > 0.8 and (same_club or same_page or bool(its.own))
    else:
        enough = wording > 0.6 or kind is Agreement.SAME or same_page or place is Agreement.SAME
        enough = enough or are_namesakes(old, new)
    return enough * (1 + 2 * wording + same_title + same_page + same_club + place + (old.start == new.start))
