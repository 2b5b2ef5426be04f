"""Limits on guessing passwords, which hold across processes.

A browser that has signed in before is counted by itself, so strangers cannot lock staff out.
"""

from datetime import datetime, timedelta

from dogdays.web.operators.rates import Rate

WINDOW = timedelta(minutes=15)
TRIES_AN_ACCOUNT = Rate("sign-in", 5, WINDOW)  # from all unknown browsers together, and from each known one
TRIES_A_CLIENT = Rate("sign-in client", 20, WINDOW)


def admit(name: str, browser: str, client: str, now: datetime) -> bool:
    """Counts the try before its password is checked, so that many at once cannot pass the limit."""
    return bool(browser or TRIES_A_CLIENT.allows(client, now)) and TRIES_AN_ACCOUNT.allows(
        f"{browser} {name}", now
    )


def forgive(name: str, browser: str) -> None:
    TRIES_AN_ACCOUNT.reset(f"{browser} {name}")
