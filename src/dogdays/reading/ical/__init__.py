"""iCalendar feeds (RFC 5545)."""

from dogdays.reading.ical.reader import read_ical

__all__ = ["read_ical"]
