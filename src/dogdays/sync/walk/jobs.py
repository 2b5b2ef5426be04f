"""What the reader processes do. They alone import the readers, which keeps the night's own process light."""

from dogdays.sync.fingerprint import steady_digest
from dogdays.sync.readers import refusing
from dogdays.sync.walk.model import Fetched, Job, Read, Scanned


def read_page(page: Fetched, job: Job) -> Read | None:
    """None where the body is the known one but for its timestamps."""
    from dogdays.sync.walk.contents import contents_of

    steady = steady_digest(page.body, job.context.today)
    if steady == job.known:
        return None
    with refusing():
        return contents_of(page, job, steady)


def draft_recipe(page: Fetched, job: Job) -> str:
    from dogdays.discovery.periods import dated
    from dogdays.reading.recipes.draft import draft
    from dogdays.sync.walk.contents import document_of

    own = dated(page.url)
    with refusing():
        return draft(document_of(page), job.context, own.template if own and own.month else None)


def find_terms_links(page: Fetched) -> tuple[tuple[str, bool], ...]:
    from dogdays.sync.walk.contents import document_of, links_to_terms

    with refusing():
        return links_to_terms(document_of(page))


def scan_terms(page: Fetched) -> Scanned:
    from dogdays.sync.walk.contents import document_of, scanned

    with refusing():
        return scanned(document_of(page))


def find_reservation(page: Fetched, token: str) -> str | None:
    from dogdays.permission.terms.reservations import reservation
    from dogdays.sync.walk.contents import document_of

    with refusing():
        return reservation(document_of(page), page.headers, token)
