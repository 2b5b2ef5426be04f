"""A fetched page to all that is kept of it. Loaded only in the reader processes."""

from datetime import date
from importlib import import_module

from msgspec import json
from msgspec.structs import replace

from dogdays.catalogue.years import keep_years
from dogdays.clubs.pages import about_page
from dogdays.directories.links import club_links
from dogdays.discovery.addresses import is_home, tidy
from dogdays.discovery.details import with_details
from dogdays.discovery.embedded import files_of_event
from dogdays.discovery.leads import leads_of
from dogdays.discovery.model import Leads
from dogdays.discovery.periods import dated
from dogdays.discovery.posts import is_news_feed
from dogdays.documents import Document, Format
from dogdays.events import Listing
from dogdays.events.stored import decode_listing, encode_listings
from dogdays.permission.terms.links import terms_links
from dogdays.permission.terms.reservations import reservation
from dogdays.reading.model import Reading
from dogdays.reading.pipeline import read
from dogdays.reading.privacy import safe_address, without_persons
from dogdays.sync.fingerprint import digest
from dogdays.sync.walk.endings import ending_of, whole_rows
from dogdays.sync.walk.model import Content, Ending, Fetched, Job, Read, Scanned
from dogdays.sync.walk.post_contents import read_post

_LONGEST_SENTENCE = 600
_MERE_GUESS = 0.3  # of a reading's confidence


def document_of(page: Fetched) -> Document:
    return Document(page.body, page.url, page.headers.get("content-type", ""))


def links_to_terms(document: Document) -> tuple[tuple[str, bool], ...]:
    return tuple((link.url, link.binding) for link in terms_links(document))


def scanned(document: Document) -> Scanned:
    terms = import_module("dogdays.permission.terms.scan")  # most nights scan nothing
    found = terms.scan(document)
    clauses = [(terms.clause_key(text), without_persons(text[:_LONGEST_SENTENCE])) for text in found.clauses]
    return Scanned(clauses, found.problem, found.onward, found.only_points)


def _own_terms(document: Document) -> Scanned:
    """They are stored, and not followed onward."""
    return replace(scanned(document), onward=())


def contents_of(page: Fetched, job: Job, steady: str) -> Read:
    document, context = document_of(page), job.context
    framed = "content-length" in page.headers or "transfer-encoding" in page.headers
    is_index = job.is_sitemap or is_news_feed(document)
    ending = Ending.CLOSED if is_index else ending_of(document, framed)
    cut_off = ending > job.ending
    document, ends_with_entry = whole_rows(document) if cut_off else (document, True)
    of_post = None
    if job.posted and document.format is Format.HTML and not is_index:
        context = replace(context, since=None)  # a notice about a past event must not meet another
        reading, of_post = read_post(document, context, job.posted)
    else:
        reading = Reading() if is_index else _reading(document, job)
    if not (ends_with_entry or reading.structured or job.event):
        del reading.listings[-1:]  # the word that cancels it may be in the missing part
    earlier = () if dated(document.url) else job.given  # such an address tells the year
    reading.listings, given = keep_years(reading.listings, earlier, context.today)
    leads = _leads_of_event(document, reading, job) if job.event else of_post
    leads = leads or leads_of(document, reading, context)
    if reading.doubt and not (job.event or job.posted):
        leads = _without_false_leads(reading, leads, document.url, context.today)
    address = page.url if page.url == job.source_url else safe_address(page.url)
    origin = None if page.url == job.source_url else address
    listings = [
        _placed(listing, origin)
        for listing in reading.listings
        if context.since is None or listing.last_day >= context.since
    ]
    # Its next design may leave the years out, and then its past rows would look like coming ones.
    keeps_past = document.format is Format.HTML and any(row.day < context.today for row in given)
    encoded, links = encode_listings(listings), links_to_terms(document)
    content = Content(
        steady=steady,
        digest=digest(encoded, *map(json.encode, (*leads.attachments, *leads.notices))),
        format=Format.XML.value if is_index else document.format.value,
        count=len(listings),
        leads=leads,
        terms_links=tuple((safe_address(url), binding) for url, binding in links),
        own_terms=_own_terms(document) if any(url == page.url for url, _ in links) else None,
        reservation=reservation(document, {}, job.token),
        problems=tuple(
            p for p in reading.problems if not (p.day and context.since and p.day < context.since)
        ),
        doubt=reading.doubt if listings else None,
        layout=reading.layout,
        publisher=reading.publisher,
        about=None if job.event else about_page(document, context.country),
        structured=reading.structured,
        windowed=reading.windowed,
        given=given if not job.event and (keeps_past or not reading.structured) else (),
        ending=ending,
        club_links=() if job.event or job.posted else club_links(document),
    )
    return Read(
        content, encoded, address, any(safe_address(url) != url for url in leads.addresses()), cut_off
    )


def _without_false_leads(reading: Reading, leads: Leads, url: str, today: date) -> Leads:
    """Empties a doubtful reading that is not worth a person's time: old news, or a mere teaser."""
    leads_on = leads.is_blog or (is_home(url) and leads.calendars)
    if leads_on and reading.confidence < _MERE_GUESS:
        reading.listings = []
        return replace(leads, extent=None)
    if all(listing.last_day < today for listing in reading.listings):
        reading.listings = []
    return leads


def _leads_of_event(document: Document, reading: Reading, job: Job) -> Leads:
    """Its files are needed only where neither the list nor this page gives town and deadline."""
    assert job.event
    event = with_details(decode_listing(job.event), reading.listings)
    if document.format is not Format.HTML or (event.closes and event.place.town and not event.town_basis):
        return Leads()
    files = files_of_event(document, job.context.today.year)
    return Leads(files=tuple(url for url in files if safe_address(url) == url))


def _reading(document: Document, job: Job) -> Reading:
    if job.event:
        details = import_module("dogdays.reading.details")
        found: Reading = details.read_details(document, job.context, decode_listing(job.event))
        return found
    if document.format is Format.ICAL:
        return read(document, job.context)
    context = replace(job.context, since=None)  # past events tell where a list ends
    reading = read(document, context)
    # A month's page may give its year only in its address.
    if (own := dated(document.url)) and own.month and reading.listings:
        first = own.period(document.url).first
        if all(e.last_day.month == first.month or e.first_day.month == first.month for e in reading.listings):
            mistaken = all(first.year not in (e.first_day.year, e.last_day.year) for e in reading.listings)
            return read(document, replace(context, today=first)) if mistaken else reading
    return reading


def _placed(listing: Listing, page: str | None) -> Listing:
    """With the address it was read at, and its own link free of a session that would change each night."""
    url = listing.url
    if url and ("?" in url or ";" in url or "(" in url):
        url = tidy(url) + "".join(url.partition("#")[1:])
    return listing if page is None and url == listing.url else replace(listing, page=page, url=url)
