"""Squarespace. Its stock robots.txt closes the feed, so the page is what is read until the owner consents."""

from dogdays.discovery.addresses import with_parameter
from dogdays.discovery.model import Feed
from dogdays.documents import Document


def feeds(document: Document) -> list[Feed]:
    body = document.tree.body
    classes = (body.attrs.get("class") if body else None) or ""
    if "collection-type-events" not in classes or "view-item" in classes.split():
        return []
    return [Feed(with_parameter(document.url, "format", "json"), "Squarespace")]
