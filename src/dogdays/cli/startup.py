"""Starting Django for a command, on a database that fits this release."""

import atexit
import fcntl
import os
from pathlib import Path

import django
from django.apps import apps
from django.db import Error as DatabaseError
from django.db import connection, connections

from dogdays.cli.common import fail
from dogdays.config import Config, load


def set_up_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "dogdays.django_settings"
    django.setup()
    atexit.register(connections.close_all)  # which moves SQLite's log into its file


def start(check: bool) -> None:
    config = load()
    set_up_django()
    if check:
        if not (config.contact and config.secret_key):
            fail(f"{config.home} is not set up. Run: dogdays init --url URL --contact EMAIL")
        upgrade(config)


def _shipped() -> set[tuple[str, str]]:
    """From the file names, since loading the migrations would slow every command down."""
    return {
        (app.label, file.stem)
        for app in apps.get_app_configs()
        for file in Path(app.path, "migrations").glob("0*.py")
    }


def _applied() -> set[tuple[str, str]]:
    with connection.cursor() as cursor:
        if "django_migrations" not in connection.introspection.table_names(cursor):
            return set()
        cursor.execute("SELECT app, name FROM django_migrations")
        return set(cursor.fetchall())


def upgrade(config: Config) -> None:
    try:
        shipped, applied = _shipped(), _applied()
    except DatabaseError as error:
        fail(f"The database cannot be opened: {error}")
    if any(app not in ("auth", "contenttypes", "sessions") for app, _ in applied - shipped):
        fail("The database was written by a later release of dogdays. Upgrade this one.")
    if shipped - applied:
        from django.core.management import call_command

        config.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (config.folder / "upgrade.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if connection.vendor == "postgresql":  # other machines have other data folders
                connection.cursor().execute("SELECT pg_advisory_lock(hashtext('dogdays upgrade'))")
            try:
                call_command("migrate", verbosity=0, skip_checks=True)
            finally:
                connection.close()  # which ends that lock
