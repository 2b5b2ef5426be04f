"""`dogdays staff`"""

import getpass
import sys
from typing import Annotated

from django.conf import settings
from django.contrib.auth.models import User
from typer import Argument, Option

from dogdays.cli.common import fail, refusing, say
from dogdays.cli.tables import table
from dogdays.web.console import accounts


def staff(
    name: Annotated[str, Argument(help="The name to sign in with. Without it, list the accounts.")] = "",
    email: Annotated[str | None, Option(help="Where the digest and the weekly summary go.")] = None,
    keep_password: Annotated[bool, Option("--keep-password", help="Change only the e-mail address.")] = False,
    remove: Annotated[bool, Option("--remove", help="Delete the account.")] = False,
) -> None:
    """Create a staff account or set its password, which is asked for or read from standard input."""
    if not name:
        rows = [((user.username, user.email), "") for user in User.objects.order_by("username")]
        print(table(("Account", "E-mail"), rows))
        return
    with refusing():
        if remove:
            accounts.remove(name)
            say(f"Removed {name}.")
            return
        created = accounts.save(name, None if keep_password else _password(), email)
    done = "Created" if created else "Changed"
    say(f"{done} {name}. Sign in at {settings.DOGDAYS.url.rstrip('/')}/staff/")


def _password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    password = getpass.getpass("Password: ")
    if getpass.getpass("Once more: ") != password:
        fail("The two passwords differ.")
    return password
