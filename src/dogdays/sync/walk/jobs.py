"""What the reader processes do. They alone import the readers, which keeps the night's own process light."""

from msgspec.structs import replace

from dogdays.events.stored import encode_listings
from dogdays.reading.model import Context
from dogdays.sync.fingerprint import digest, steady_digest
from dogdays.sync.readers import refusing
from dogdays.sync.walk.model import Content, Fetched, Read, Scanned

_MOST_PROBLEMS = 50
_LONGEST_SENTENCE = 600


def read_page(page: Fetched, context: Context, token: str, source_url: str, known: str | None) -> Read | None:
    """None where the body is the `known` one but for its timestamps."""
    from dogdays.discovery.leads import leads_of
    from dogdays.documents import Document
    from dogdays.permission.terms.links import terms_links
    from dogdays.permission.terms.reservations import reservation
    from dogdays.reading.pipeline import read

    steady = steady_digest(page.body, context.today)
    if steady == known:
        return None
    with refusing():
        document = Document(page.body, page.url, page.headers.get("content-type", ""))
        reading = read(document, context)
        listings = reading.listings
        if page.url != source_url:
            listings = [replace(listing, page=page.url) for listing in listings]
        encoded = encode_listings(listings)
        content = Content(
            steady=steady,
            digest=digest(encoded),
            format=document.format.value,
            count=len(listings),
            leads=leads_of(document, reading, context),
            terms_links=tuple((link.url, link.binding) for link in terms_links(document)),
            reservation=reservation(document, {}, token),
            problems=tuple(reading.problems[:_MOST_PROBLEMS]),
            doubt=reading.doubt if listings else None,
            layout=reading.layout,
            publisher=reading.publisher,
            structured=reading.structured,
            windowed=reading.windowed,
        )
    return Read(content, encoded)


def find_terms_links(page: Fetched) -> tuple[tuple[str, bool], ...]:
    from dogdays.documents import Document
    from dogdays.permission.terms.links import terms_links

    with refusing():
        document = Document(page.body, page.url, page.headers.get("content-type", ""))
        return tuple((link.url, link.binding) for link in terms_links(document))


def scan_terms(page: Fetched) -> Scanned:
    from dogdays.documents import Document
    from dogdays.permission.terms.scan import clause_key, scan
    from dogdays.reading.privacy import without_persons

    with refusing():
        found = scan(Document(page.body, page.url, page.headers.get("content-type", "")))
        clauses = [(clause_key(text), without_persons(text[:_LONGEST_SENTENCE])) for text in found.clauses]
        return Scanned(clauses, None if found.readable else found.problem)


def find_reservation(page: Fetched, token: str) -> str | None:
    from dogdays.documents import Document
    from dogdays.permission.terms.reservations import reservation

    with refusing():
        document = Document(page.body, page.url, page.headers.get("content-type", ""))
        return reservation(document, page.headers, token)
