"""The product's settings on a scratch data folder. DOGDAYS_TEST_DATABASE_URL selects PostgreSQL."""

import atexit
import os
import shutil
import tempfile

_home = tempfile.mkdtemp(prefix="dogdays-test-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("DOGDAYS_") and "_TEST_" not in name]:
    del os.environ[_name]
os.environ |= {
    "DOGDAYS_HOME": _home,
    "DOGDAYS_CONTACT": "data@calendar.example",
    "DOGDAYS_ALLOW_NETWORKS": "127.0.0.0/24",
    "DOGDAYS_DATABASE_URL": os.environ.get("DOGDAYS_TEST_DATABASE_URL", ""),
}

from dogdays.django_settings import *  # noqa: E402, F403
from dogdays.django_settings import DATABASES  # noqa: E402

if not os.environ["DOGDAYS_DATABASE_URL"]:
    # A file, so that other threads and processes see it as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": f"{_home}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
