"""All the leads of one document."""

from dogdays.discovery.model import Leads
from dogdays.documents import Document
from dogdays.reading.model import Context, Reading

__all__ = ["Leads", "leads_of"]


def leads_of(document: Document, reading: Reading, context: Context) -> Leads:
    pages = [link.url.partition("#")[0] for link in document.links if "next" in link.rel.split()]
    return Leads(pages=tuple(dict.fromkeys(pages)))
