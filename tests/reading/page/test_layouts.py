import re
from pathlib import Path

import pytest

from tests.support.readings import page, published, reading_of

CASE = re.compile(r"^== (.*?) \((\w\w)\)\n(.*?)^--\n(.*?)(?=^== |\Z)", re.M | re.S)
CASES = CASE.findall((Path(__file__).parent / "layouts.txt").read_text("utf-8"))


@pytest.mark.parametrize(
    ("country", "body", "events"), [pytest.param(*case[1:], id=case[0]) for case in CASES]
)
def test_layout(country, body, events):
    assert published(reading_of(page(body), country)) == events.strip().splitlines()
