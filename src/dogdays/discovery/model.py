"""What discovery finds. Stored with each page, so it holds addresses and never page text. Light to import."""

from datetime import date

from msgspec import Struct


class Feed(Struct, frozen=True, gc=False, omit_defaults=True):
    url: str
    platform: str = ""  # empty for a plain link
    capped: bool = False  # known to hold only the first events


class Period(Struct, frozen=True, gc=False):
    """A page that shows one month or one year of a calendar."""

    url: str
    first: date
    last: date


class Leads(Struct, frozen=True, omit_defaults=True):
    pages: tuple[str, ...] = ()  # more of the same list
    periods: tuple[Period, ...] = ()  # whether one lies in the 18 months is decided each night
    frames: tuple[str, ...] = ()
    files: tuple[str, ...] = ()  # PDF and spreadsheets that hold a calendar
    feeds: tuple[Feed, ...] = ()
    calendars: tuple[str, ...] = ()  # likely calendar pages, the likeliest first
    sitemaps: tuple[str, ...] = ()  # the parts of a sitemap index
    cut_off: bool = False  # the list goes on behind a form or a script
    needs_script: bool = False
