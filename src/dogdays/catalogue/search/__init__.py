"""Filters, counts and order for the public calendar; docs/calendar.md says why they run in memory."""

from dogdays.catalogue.search.live import Finder, NotReadyError, keep_level, searching
from dogdays.catalogue.search.query import Box, Circle, Entries, Query
from dogdays.catalogue.search.selection import Selection

__all__ = [
    "Box",
    "Circle",
    "Entries",
    "Finder",
    "NotReadyError",
    "Query",
    "Selection",
    "keep_level",
    "searching",
]
