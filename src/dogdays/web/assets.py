"""Addresses of static files that change with their content, so browsers may keep them for good."""

from functools import cache
from pathlib import Path
from zlib import crc32

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


@cache
def _version(name: str) -> str:
    found = finders.find(name)
    return f"?v={crc32(Path(found).read_bytes()):08x}" if found else ""


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name) + (_version(name) if name else "")
