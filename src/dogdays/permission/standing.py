"""What a site's operators have told us: objections and consents that hold today."""

import re
from dataclasses import dataclass

from dogdays.permission.address import address_of
from dogdays.permission.scope import Scope

# Hosts on which a club has a corner but no say over the rules.
_PLATFORM = re.compile(
    r"(?:^|\.)(?:google|facebook|instagram|meetup|eventbrite|linkedin|x|twitter|tiktok)"
    r"\.(?:com|(?:com?\.)?[a-z]{2})$"
)
_SUBSCRIPTION = re.compile(r"\.ics\b|\bical\b|\b(?:rss|atom)\b|/pub\?.*output=(?:csv|tsv|xlsx|ods)", re.I)


@dataclass(frozen=True, slots=True)
class Consent:
    scope: Scope
    only: bool = False  # these pages and no others
    personal: bool = False  # names of persons are wanted

    def covers(self, url: str) -> bool:
        """On a platform, a club's word counts only for a feed that is offered for subscription."""
        if not self.scope.covers(url):
            return False
        if self.scope.whole_site or not _PLATFORM.search(self.scope.site):
            return True
        return bool(_SUBSCRIPTION.search(address_of(url).target))


@dataclass(frozen=True, slots=True)
class Standing:
    """For one site."""

    objections: tuple[Scope, ...] = ()
    consents: tuple[Consent, ...] = ()

    def objection_to(self, url: str) -> Scope | None:
        return next((scope for scope in self.objections if scope.covers(url)), None)

    def consent_for(self, url: str) -> Consent | None:
        """The narrowest consent that covers the address; of equals, the last."""
        covering = [consent for consent in reversed(self.consents) if consent.covers(url)]
        return max(covering, key=lambda c: (len(c.scope.segments), len(c.scope.query)), default=None)
