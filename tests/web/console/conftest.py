import pytest

from tests.support.console import make_staff
from tests.support.mail import mailbox  # noqa: F401


@pytest.fixture
def staff(db, client):
    """A client that is signed in."""
    client.force_login(make_staff())
    return client
