"""Listings as bytes, for the database. This is a stored format: fields may only be added."""

from collections.abc import Iterable
from datetime import date, datetime

from msgspec import json

from dogdays.events.listing import Listing, Moment


def parse_moment(_: type, text: str) -> Moment:
    return datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)


decode_listing = json.Decoder(Listing, dec_hook=parse_moment).decode
decode_listings = json.Decoder(list[Listing], dec_hook=parse_moment).decode


def encode_listing(listing: Listing) -> bytes:
    return json.encode(listing)


def encode_listings(listings: Iterable[Listing]) -> bytes:
    return json.encode(list(listings))
