import json

import pytest

from dogdays.documents import Document
from dogdays.permission.terms.reservations import reservation, tdmrep


@pytest.mark.parametrize(
    ("name", "value", "reserved"),
    [
        ("tdm-reservation", "1", True),
        ("tdm-reservation", "0", False),
        ("x-robots-tag", "noindex", False),
        ("x-robots-tag", "DogDays: nofollow, noindex", True),
        ("x-robots-tag", "other: nofollow, dogdays/1.0: none", True),
        ("x-robots-tag", "dogdays: nofollow, other: noindex", False),
        ("x-robots-tag", "dogdays: nofollow\nnoindex", False),
        ("x-robots-tag", "dogdays: max-image-preview: none", False),
        ("x-robots-tag", "dogdays: max-snippet: 5, noindex", True),
    ],
)
def test_headers(name, value, reserved):
    assert bool(reservation(None, {name: value}, "DogDays")) is reserved


@pytest.mark.parametrize(
    ("name", "content", "reserved"),
    [
        ("TDM-Reservation", " 1", True),
        ("tdm-reservation", "0", False),
        ("dogdays", "NOINDEX, follow", True),
        ("DogDays", "max-image-preview:none", False),
        ("robots", "noindex", False),
    ],
)
def test_meta_tags(name, content, reserved):
    page = Document(f'<html><meta name="{name}" content="{content}">'.encode())
    assert bool(reservation(page, {}, "DogDays")) is reserved


def test_the_first_matching_entry_of_tdmrep_decides():
    entries = [{"location": "/termine/*", "tdm-reservation": 0}, {"location": "/", "tdm-reservation": 1}]
    body = json.dumps(entries).encode("utf-8-sig")
    assert tdmrep(body, "https://club.example/termine/mai") is None
    assert "tdmrep.json" in tdmrep(body, "https://club.example/news")


@pytest.mark.parametrize("body", [b"", b"<html>Not found", b"[1, null, {}]", b'["\xff"]', b"[" * 100_000])
def test_a_tdmrep_that_is_none_holds_nothing(body):
    assert tdmrep(body, "https://club.example/") is None
