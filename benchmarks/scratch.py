"""An empty installation for a benchmark to fill."""

import os
import tempfile
from contextlib import contextmanager

import django
from django.core.management import call_command


@contextmanager
def scratch_database():
    """SQLite in a temporary folder, or the empty database that DOGDAYS_TEST_DATABASE_URL names."""
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {
            "DJANGO_SETTINGS_MODULE": "dogdays.django_settings",
            "DOGDAYS_HOME": home,
            "DOGDAYS_DATABASE_URL": os.environ.get("DOGDAYS_TEST_DATABASE_URL", ""),
        }
        django.setup()
        call_command("migrate", verbosity=0, skip_checks=True)
        yield
