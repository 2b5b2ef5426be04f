"""Looking for text that must be gone."""

import subprocess
from pathlib import Path

from django.db import connection


def stored_anywhere(text):
    """In any row of any table, and on SQLite in any byte of its files."""
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f'SELECT * FROM "{table}"')
            rows = [[bytes(v) if isinstance(v, memoryview) else v for v in row] for row in cursor.fetchall()]
            if text.lower() in repr(rows).lower():
                return True
    if connection.vendor != "sqlite":
        return False
    database = Path(connection.settings_dict["NAME"])
    files = [database, database.with_name(database.name + "-wal")]
    return any(text.lower().encode() in _read_apart(file).lower() for file in files if file.exists())


def _read_apart(file):
    """Closing the file in this process would drop SQLite's locks on it."""
    return subprocess.run(["cat", file], capture_output=True, check=True).stdout
