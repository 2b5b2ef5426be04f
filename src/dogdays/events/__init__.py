"""The vocabulary that every other package speaks."""

from dogdays.events.listing import Kind, Listing, Moment, Personal, Place, Status, day_of

__all__ = ["Kind", "Listing", "Moment", "Personal", "Place", "Status", "day_of"]
