"""What staff do with requests. Call these outside a transaction: mail goes out after their own commit."""

from collections.abc import Sequence
from copy import copy
from datetime import datetime

from django.db.models import Case, QuerySet, When
from django.utils import translation

from dogdays.catalogue.store import writing
from dogdays.sources.models import Act, Source
from dogdays.sync import wishes
from dogdays.web.operators import access, effects, mail, wording
from dogdays.web.operators.evidence import evidence_of, objections_to
from dogdays.web.operators.mail import Answer
from dogdays.web.operators.models import OperatorRequest, Reply, State, Topic
from dogdays.web.operators.overrides import mark_told

_NEED_PROOF = (Topic.CONSENT, Topic.HANDOVER, Topic.REMOVAL)


def open_requests() -> QuerySet[OperatorRequest]:
    objections_first = Case(When(topic=Topic.OBJECTION, then=0), default=1)
    return OperatorRequest.objects.filter(state=State.OPEN).order_by(objections_first, "pk")


def decided_requests() -> QuerySet[OperatorRequest]:
    return OperatorRequest.objects.exclude(decided_at=None).order_by("-decided_at", "-pk")


def accept(
    request: OperatorRequest,
    staff: str,
    now: datetime,
    *,
    note: str = "",
    checked: str = "",
    lift: bool = False,
) -> Answer:
    """Carries it out, whole or not at all. Raises ValueError.

    `checked` says how staff made sure of the sender where the evidence is not enough by itself.
    `lift` also lifts the objections in the way.
    """
    request = copy(request)  # a refusal must leave the caller's own as open as its row
    with writing():
        _close(request, State.ACCEPTED, staff, now, checked.strip())
        evidence = evidence_of(request)
        verified = evidence.verified or bool(request.checked)
        if not verified and (request.topic in _NEED_PROOF or evidence.objections):
            raise ValueError(
                "Nothing shows yet that the sender speaks for these pages. Look for the proof token, or make"
                " sure in another way, and say how."
            )
        if evidence.objections and not lift:
            raise ValueError("An objection covers these pages. Accepting needs it lifted.")
        for objection in evidence.objections:
            wishes.lift(objection, effects.said(request, staff), now)
        sources = _carry_out(request, staff, now)
        granted = [access.grant(s, request.email, now, request.language) for s in sources if verified]
    with translation.override(request.language):
        told = [str(wording.ACCEPTED[Topic(request.topic)]), "\n".join(request.addresses)]
        told += [override.sentence for override in evidence.overrides]
        answer = _answer(request, staff, now, [*told, note], access.link_paragraphs(granted))
    if answer.sent:
        mark_told(request.email, evidence.overrides, now)
    return answer


def _carry_out(request: OperatorRequest, staff: str, now: datetime) -> list[Source]:
    """Returns the sources whose private page the sender may see."""
    match request.topic:
        case Topic.ADD:
            return effects.add(request, now)
        case Topic.CONSENT:
            return effects.consent(request, staff, now)
        case Topic.HANDOVER:
            return effects.hand_over(request, staff, now)
        case Topic.OBJECTION:
            effects.pause(request, staff, now)
        case Topic.REMOVAL:
            effects.remove(request, staff, now)
    return []


def reject(
    request: OperatorRequest, staff: str, now: datetime, *, note: str = "", silent: bool = False
) -> Answer:
    """Ends the pause that it caused, if any. `silent` sends no mail. Raises ValueError."""
    with writing():
        _close(request, State.REJECTED, staff, now)
        effects.resume(request, staff, now)
    if silent:
        _forget_if_purged(request)
        return Answer(False, request.email, "", "")
    with translation.override(request.language):
        resumed = str(wording.RESUMED) if request.pauses else ""
        return _answer(request, staff, now, [str(wording.REJECTED), resumed, note])


def reply(request: OperatorRequest, text: str, staff: str, now: datetime) -> Answer:
    """A reply that went out closes a question; other requests stay open. Raises ValueError."""
    if not text.strip():
        raise ValueError("The reply is empty.")
    with translation.override(request.language):
        answer = _answer(request, staff, now, [text])
    if answer.sent and request.topic == Topic.QUESTION and request.state == State.OPEN:
        _close(request, State.ACCEPTED, staff, now)
        _forget_if_purged(request)
    return answer


def _close(request: OperatorRequest, state: State, staff: str, now: datetime, checked: str = "") -> None:
    still_open = OperatorRequest.objects.filter(pk=request.pk, state=State.OPEN)
    if not still_open.update(state=state, decided_at=now, decided_by=staff, checked=checked):
        raise ValueError("This request is not open: it is decided already, or still waits for its sender.")
    request.refresh_from_db()


def _answer(
    request: OperatorRequest, staff: str, now: datetime, told: Sequence[str], private: Sequence[str] = ()
) -> Answer:
    """Private links are sent but not stored."""
    text = "\n\n".join(filter(None, map(str.strip, told)))
    answer = mail.write(request.email, str(wording.TITLES[Topic(request.topic)]), text, *private)
    if not _forget_if_purged(request):
        Reply.objects.create(request=request, at=now, staff=staff, text=text, sent=answer.sent)
    return answer


def _forget_if_purged(request: OperatorRequest) -> bool:
    """A request that was still open at a purge kept its wording, since staff had yet to read it."""
    purged = any(entry.act == Act.PURGE for entry in objections_to(request.addresses))
    if purged and request.decided_at:
        request.forget_wording()
        return True
    return False
