"""Inputs that once broke a parser. The targets' own assertions say what must hold."""

import pytest

from dogdays.documents import Document
from dogdays.permission.terms.scan import scan
from dogdays.reading.fields import status_of
from fuzz.targets import TARGETS

FINDINGS = {
    "a deadline before the last day that a date can hold": (
        "ical",
        "SUMMARY:Turnier\nDTSTART:99991231T180000\nDESCRIPTION:Meldeschluss 20.02.",
    ),
    "a very long line of dates": ("pages", "12.06. Sor, " * 200),
}


@pytest.mark.parametrize(("target", "text"), FINDINGS.values(), ids=FINDINGS)
def test_it_is_read_or_refused(target, text):
    TARGETS[target][0](text.encode())


def test_terms_that_are_nested_too_deeply_are_a_problem_and_no_error():
    page = b'<!doctype html><a href="/agb.pdf">AGB</a>' + b"<l>" * 12_000
    assert scan(Document(page, "https://club.example/agb")).problem


def test_a_long_run_of_spaced_letters_is_no_status():
    """Searching it took time that grew with its square: an hour for this one."""
    assert status_of("u." * 600_000 + "ux", "de") == status_of("Turnier", "de")
