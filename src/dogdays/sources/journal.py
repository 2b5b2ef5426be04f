"""The request log, and the robots.txt files that its decisions rest on."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import connection

from dogdays.sources.models import Preview, Request, Run

LOG_DAYS = 60


def log_requests(rows: Sequence[tuple[float, str, int | None, str, int | None, int, str]]) -> None:
    """Each is (time, site, source, address, status, row, evidence). A source that is gone gets none (P9)."""
    named = ",".join({f"{row[2] or 0:d}" for row in rows}) or "0"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT id FROM sources_source WHERE id IN ({named})")
        present = {None, *(pk for (pk,) in cursor.fetchall())}
        cursor.executemany(
            'INSERT INTO sources_request (at, site, source_id, url, status, "row", evidence)'
            " VALUES (%s, %s, %s, %s, %s, %s, %s)",
            [row for row in rows if row[2] in present],
        )


def keep_robots(rows: Sequence[tuple[str, int, str, float]]) -> None:
    """Each is (origin, status, text, time)."""
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO sources_robotsfile (origin, status, text, fetched_at) VALUES (%s, %s, %s, %s)"
            " ON CONFLICT (origin) DO UPDATE"
            " SET status = excluded.status, text = excluded.text, fetched_at = excluded.fetched_at",
            sorted(rows),
        )


def prune(now: datetime) -> None:
    limit = now - timedelta(days=LOG_DAYS)
    Request.objects.filter(at__lt=limit.timestamp()).delete()
    Preview.objects.filter(at__lt=limit).delete()
    Run.objects.filter(started_at__lt=limit).delete()
