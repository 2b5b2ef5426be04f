"""Putting a backup back, without undoing what operators have asked for since."""

import gzip
import shutil
import sqlite3
import zlib
from collections.abc import Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path
from uuid import UUID

from django.db import connection, transaction
from msgspec import Struct
from msgspec.structs import replace

from dogdays.catalogue.scrubbing import scrub_files
from dogdays.operations import backups, continuity, shelf, site_file, tables, wish_file
from dogdays.operations.wish_file import Erased, Line, Numbering, Wish
from dogdays.sources.ledger import Said
from dogdays.sources.models import Act, LedgerEntry, Source
from dogdays.sync import wishes


class Restored(Struct, frozen=True):
    wishes: int  # later ledger entries that were carried out again
    waiting: int  # sites whose last sync is unknown, and which therefore wait for their next night
    previous: Path | None  # a backup of what was replaced


class _SaidBefore(Said, frozen=True, kw_only=True):
    """Gives the new entry the key that it had."""

    key: UUID


def restore(file: Path, folder: Path, now: datetime) -> Restored:
    """All or nothing. Raises ValueError if the file is no whole backup."""
    with shelf.locked(folder):
        plain = folder / f"{shelf.DRAFT}restored"
        _unpack(file, plain)
        sites = site_file.read(file.parent) | site_file.read(folder)
        previous = _back_up_present(folder, now)
        with tables.scratch_database(plain) as backup, transaction.atomic():
            tables.lock_tables()
            noted = [*wish_file.ledger_wishes(), *wish_file.read(folder), *wish_file.read(file.parent)]
            present = continuity.present()
            tables.replace_tables(backup)
            waiting = continuity.keep_nights(present, sites, now)
            marks = [line for line in noted if isinstance(line, Numbering)]
            wish_file.append(folder, [continuity.number_on(present, marks, now)])
            later = _carry_out_again(noted, now)
            connection.run_on_commit.clear()  # each purge would rewrite the whole file; once is enough
        known = set(wish_file.read(folder))
        wish_file.append(folder, [line for line in dict.fromkeys(noted) if line not in known])
    scrub_files()
    return Restored(later, waiting, previous)


def _unpack(file: Path, plain: Path) -> None:
    plain.touch(0o600)
    try:
        with gzip.open(file) as packed, plain.open("wb") as content:
            shutil.copyfileobj(packed, content)
        with closing(sqlite3.connect(plain)) as database:
            database.execute("SELECT 1 FROM django_migrations, sources_ledgerentry LIMIT 1")
    except (gzip.BadGzipFile, EOFError, zlib.error, sqlite3.DatabaseError):
        raise ValueError(f"{file} is damaged, or is no backup of dogdays. Nothing was changed.") from None


def _back_up_present(folder: Path, now: datetime) -> Path | None:
    target = folder / shelf.name_at(now)
    return backups.write(folder, target) if backups.holds_data() and not target.exists() else None


def _carry_out_again(noted: Sequence[Line], now: datetime) -> int:
    restored = set(LedgerEntry.objects.values_list("key", flat=True))
    later = {line.key: line for line in noted if isinstance(line, Wish) and line.key not in restored}
    for wish in sorted(later.values(), key=lambda wish: wish.at):
        _carry_out(wish)
    erased = {(line.source, line.added_at) for line in noted if isinstance(line, Erased)}
    if ids := [pk for pk, _ in erased.intersection(Source.objects.values_list("pk", "added_at"))]:
        wishes.erase_sources(ids, now)
    return len(later)


def _carry_out(wish: Wish) -> None:
    said = _SaidBefore(wish.evidence, wish.given_by, wish.given_on, wish.recorded_by, key=wish.key)
    if wish.act == Act.CONSENT:
        # A feed that is handed over is consent with or without a word of evidence.
        said = said if wish.evidence.strip() else replace(said, evidence="Handed over.")
        wishes.consent(wish.address, said, wish.at, only=wish.only, personal=wish.personal)
    elif wish.act == Act.OBJECTION:
        wishes.object_to(wish.address, said, wish.at)
    elif wish.act == Act.PURGE:
        wishes.purge_exactly([wish.address], said, wish.at)  # its feeds have entries of their own
    elif wish.act == Act.LIFT:
        assert wish.lifts
        wishes.lift(LedgerEntry(key=wish.lifts, address=wish.address), said, wish.at)
    else:
        wishes.withdraw(wish.address, said, wish.at, personal_only=wish.act == Act.PERSONAL_WITHDRAWAL)
