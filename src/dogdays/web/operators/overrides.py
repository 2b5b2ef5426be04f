"""Lines in robots.txt that name us and so outweigh a consent (row 4 of the decision table)."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.utils.translation import gettext as _
from msgspec import Struct

from dogdays.permission.robots import Robots
from dogdays.permission.scope import origin_of
from dogdays.sources.models import RobotsFile
from dogdays.web.operators.rates import Rate

_TELLING = Rate("override", 1, timedelta(days=3650))


class Override(Struct, frozen=True):
    address: str
    line: str
    number: int

    @property
    def sentence(self) -> str:
        return _(
            "Your robots.txt closes %(address)s to %(token)s by name, in line %(number)s: “%(line)s”. That"
            " outweighs any consent, so we cannot read the page until you change the line."
        ) % {
            "address": self.address,
            "token": settings.DOGDAYS.agent,
            "number": self.number,
            "line": self.line[:200],
        }


def overrides_of(addresses: Iterable[str]) -> list[Override]:
    """By each robots.txt as it was last read. Makes no request."""
    found = []
    for address in addresses:
        if stored := RobotsFile.objects.filter(origin=origin_of(address)).first():
            verdict = Robots.parse(stored.status, stored.text, settings.DOGDAYS.agent).verdict(address)
            if verdict.named and verdict.rule and not verdict.allowed:
                found.append(Override(address, verdict.rule.line, verdict.rule.number))
    return found


def mark_told(email: str, overrides: Iterable[Override], now: datetime) -> list[Override]:
    """Returns those that are news to this operator."""
    return [each for each in overrides if _TELLING.allows(_told(email, each), now)]


def mark_untold(email: str, overrides: Iterable[Override]) -> None:
    for each in overrides:
        _TELLING.reset(_told(email, each))


def _told(email: str, override: Override) -> str:
    return f"{email} {override.address} {override.line}"
