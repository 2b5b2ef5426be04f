"""Bytes to text, a parsed page and links."""

from dogdays.documents.document import Document, Format, UnreadableError
from dogdays.documents.links import Link, web_address

__all__ = ["Document", "Format", "Link", "UnreadableError", "web_address"]
