"""`dogdays demo`"""

import os
from datetime import UTC, date, datetime
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Option

from dogdays.cli.common import say
from dogdays.cli.init import create
from dogdays.demo.clubs import clubs
from dogdays.demo.hosting import NETWORK, host


def demo(port: Annotated[int, Option(min=1, max=65535)] = 8000) -> None:
    """Sync a dozen invented club sites on this machine, and serve their calendar. Nothing is kept."""
    with TemporaryDirectory(prefix="dogdays-demo-") as home:
        # The demo must never reach the database or mail server of a real installation.
        for name in [name for name in os.environ if name.startswith("DOGDAYS_")]:
            del os.environ[name]
        os.environ |= {"DOGDAYS_HOME": home, "DOGDAYS_ALLOW_NETWORKS": NETWORK}
        create(url=f"http://127.0.0.1:{port}", contact="calendar@dogdays.example")
        _run(port)


def _run(port: int) -> None:
    """These modules need Django, which `create` has started."""
    from dogdays.cli.serve import check_port, serve
    from dogdays.cli.sync import sync
    from dogdays.sync.registering import NewSource, add_sources

    check_port("127.0.0.1", port)
    wanted = [
        NewSource(host(club.pages, number) + club.start, country=club.country, name=club.name)
        for number, club in enumerate(clubs(date.today()))
    ]
    add_sources(wanted, datetime.now(UTC))
    say(f"Serving {len(wanted)} invented club sites. Syncing them, with the same pauses as real ones.")
    sync()
    serve(port=port, schedule=False)
