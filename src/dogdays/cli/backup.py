"""`dogdays backup` and `dogdays restore`"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import timezone
from typer import Argument, Option

from dogdays.cli.common import fail, refusing, say
from dogdays.operations import backups, restoring, shelf


@contextmanager
def _failing(outcome: str) -> Iterator[None]:
    try:
        with refusing():
            yield
    except (OSError, DatabaseError) as error:
        fail(f"{outcome}: {error}")


def backup(
    file: Annotated[
        Path | None, Argument(dir_okay=False, help="[default: in the backup folder, where it expires]")
    ] = None,
) -> None:
    """Write a backup and print its path. The site and a sync may go on running."""
    if file and file.exists():
        fail(f"{file} exists already.")
    with _failing("No backup was written"):
        print(backups.back_up(shelf.folder_of(settings.DOGDAYS), timezone.now(), file))


def restore(
    file: Annotated[
        Path | None, Argument(exists=True, dir_okay=False, help="Without it, lists them.")
    ] = None,
    yes: Annotated[bool, Option("--yes", help="Really replace the database's content.")] = False,
) -> None:
    """Replace the database's content with a backup's. Later objections, purges and withdrawals hold."""
    folder = shelf.folder_of(settings.DOGDAYS)
    if file is None:
        found = shelf.backups_in(folder).values()
        print(*found, sep="\n", end="\n" if found else "")
        say("Next: dogdays restore FILE --yes" if found else f"There is no backup in {folder}.")
        return
    if not yes:
        fail("This replaces all sources, events, requests and accounts with the backup's. Add --yes.")
    with _failing("The restore failed"):
        done = restoring.restore(file, folder, timezone.now())
    say(f"Restored. Later ledger entries that were carried out again: {done.wishes}.")
    if done.waiting:
        say(f"Sites that may have been synced since, and wait for their next night: {done.waiting}.")
    if done.previous:
        say(f"What was replaced is in {done.previous}")
