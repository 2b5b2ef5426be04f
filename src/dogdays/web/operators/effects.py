"""What each kind of request does to the sources and the ledger. The caller holds the transaction."""

from datetime import datetime

from dogdays.operations.wish_file import note_erasure
from dogdays.permission.scope import Scope
from dogdays.sources import ledger
from dogdays.sources.lookup import sources_in
from dogdays.sources.models import Channel, LedgerEntry, Source
from dogdays.sync import wishes
from dogdays.sync.registering import NewSource, add_handed_over, add_sources
from dogdays.web.operators.evidence import named_sources, sources_elsewhere
from dogdays.web.operators.models import OperatorRequest, Topic


def said(request: OperatorRequest, staff: str = "") -> ledger.Said:
    """The ledger outlives a purge, so only a consent's message goes into it."""
    how = "confirmed by e-mail" if request.confirmed_at else "not confirmed by e-mail"
    lines = [f"Form on the operators' page, request {request.pk}, {how}."]
    if request.checked:
        lines.append(f"Checked: {request.checked}")
    if request.topic == Topic.CONSENT and request.message:
        lines.append(request.message)
    sender = f"{request.name} <{request.email}>".strip()[-300:]
    return ledger.Said("\n".join(lines), sender, request.created_at.date(), staff)


def pause(request: OperatorRequest, staff: str, now: datetime) -> None:
    if not request.pauses:
        entries = [wishes.object_to(address, said(request, staff), now) for address in request.addresses]
        request.pauses = [str(entry.key) for entry in entries]
        request.save(update_fields=["pauses"])


def resume(request: OperatorRequest, staff: str, now: datetime) -> None:
    """Lifts this request's own objections, and no other."""
    lifted = LedgerEntry.objects.filter(lifts__in=request.pauses).values("lifts")
    for entry in LedgerEntry.objects.filter(key__in=request.pauses).exclude(key__in=lifted):
        wishes.lift(entry, ledger.Said(f"Request {request.pk} was rejected.", recorded_by=staff), now)


def _register(addresses: list[str], country: str, now: datetime) -> list[Source]:
    added = add_sources([NewSource(address, country) for address in addresses], now)
    if refused := next((each for each in added if each.refusal), None):
        raise ValueError(f"{refused.address}: {refused.refusal}")
    return [each.source for each in added if each.source and each.source.channel == Channel.PAGES]


def add(request: OperatorRequest, now: datetime) -> list[Source]:
    return _register(request.addresses, request.country, now)


def consent(request: OperatorRequest, staff: str, now: datetime) -> list[Source]:
    """The first page becomes a source if none lies among them; the others may be terms or imprint."""
    for address in request.addresses:
        wishes.consent(address, said(request, staff), now, only=request.only, personal=request.personal)
    # Feeds and uploads that merely link here are somebody's own channel, which consent does not open.
    known = [source for source in named_sources(request) if source.channel == Channel.PAGES]
    return known or _register(request.addresses[:1], request.country, now)


def hand_over(request: OperatorRequest, staff: str, now: datetime) -> list[Source]:
    link, feed = request.addresses[0], request.feed or None
    channel = Channel.FEED if feed else Channel.UPLOAD
    same = Source.objects.filter(channel=channel, link=link, url=feed, name=request.public_name)
    source = same.filter(operator_email=request.email).first() or add_handed_over(
        request.public_name, link, now, feed=feed, country=request.country, said=said(request, staff)
    )
    return [source]


def remove(request: OperatorRequest, staff: str, now: datetime) -> None:
    """The named scopes, and the sender's other sources without harm to their neighbours."""
    elsewhere = sources_elsewhere(request, named_sources(request))
    addresses, alone = list(request.addresses), []
    for source in elsewhere:
        address = source.url or source.link
        if set(sources_in(Scope.of(address))) <= set(elsewhere):
            addresses.append(address)
        else:
            alone.append(source.pk)
    for address in dict.fromkeys(addresses):
        wishes.purge(address, said(request, staff), now)
    if alone:
        note_erasure(alone)
        wishes.erase_sources(alone, now)
