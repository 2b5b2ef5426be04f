"""Reading and writing many rows at once, where the ORM is too slow. Each app passes its own tables only.

Building model instances would make storing a night's listings three times slower.
"""

from collections.abc import Collection, Sequence
from typing import Any

from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from msgspec import json

Row = tuple[Any, ...]

_decode_rows = json.Decoder(list[Row]).decode


def over_numbers(sql: str, numbers: Collection[int]) -> list[Row]:
    """Runs a statement in which `{numbers}` is a table with one column, `value`."""
    if not numbers:
        return []
    ordered, database = sorted(numbers), connections["default"]
    if database.vendor == "sqlite":
        table, parameter = "json_each(%s)", json.encode(ordered).decode()
    else:
        table, parameter = "unnest(%s::bigint[]) AS numbers(value)", f"{{{','.join(map(str, ordered))}}}"
    with database.cursor() as cursor:
        cursor.execute(sql.format(numbers=table), [parameter])
        return list(cursor.fetchall()) if cursor.description else []


def select(table: str, columns: Sequence[str], where: str, numbers: Collection[int]) -> list[Row]:
    among = f'"{where}" IN (SELECT value FROM {{numbers}})'
    return over_numbers(f"SELECT {', '.join(columns)} FROM {table} WHERE {among}", numbers)


def select_for_page(table: str, columns: Sequence[str], where: str, numbers: Collection[int]) -> list[Row]:
    """Like `select`, for whole numbers and texts.

    SQLite's driver lets other threads in at every cell, so a server's threads would take turns hundreds of
    times a page. It gets all rows as one cell instead.
    """
    if connection.vendor != "sqlite" or not numbers:
        return select(table, columns, where, numbers)
    [(rows,)] = select(table, [f"json_group_array(json_array({', '.join(columns)}))"], where, numbers)
    return _decode_rows(rows)


def delete(table: str, where: str, numbers: Collection[int]) -> None:
    over_numbers(f'DELETE FROM {table} WHERE "{where}" IN (SELECT value FROM {{numbers}})', numbers)


def insert(
    table: str, columns: Sequence[str], rows: Sequence[Row], database: BaseDatabaseWrapper = connection
) -> None:
    if not rows:
        return
    names, marks = ", ".join(f'"{column}"' for column in columns), ", ".join(["%s"] * len(columns))
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.executemany(f"INSERT INTO {table} ({names}) VALUES ({marks})", rows)
            return
        with database.wrap_database_errors, cursor.copy(f"COPY {table} ({names}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)


def update(table: str, columns: Sequence[str], where: Sequence[str], rows: Sequence[Row]) -> None:
    """Each row holds the new values of `columns`, then the values of `where` that find it."""
    assigned, found = ([f'"{name}" = %s' for name in names] for names in (columns, where))
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {table} SET {', '.join(assigned)} WHERE {' AND '.join(found)}", rows)
