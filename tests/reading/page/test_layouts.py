import re
from pathlib import Path

import pytest

from tests.support.readings import page, published, reading_of

CASE = re.compile(r"^== (.*?) \((\w\w)\)\n(?:<title>(.*?)</title>)?(.*?)^--\n(.*?)(?=^== |\Z)", re.M | re.S)
CASES = [
    pytest.param(*case, id=f"{path.stem}: {name}")
    for path in sorted(Path(__file__).parent.glob("*.txt"))
    for name, *case in CASE.findall(path.read_text("utf-8"))
]


@pytest.mark.parametrize(("country", "title", "body", "events"), CASES)
def test_layout(country, title, body, events):
    assert published(reading_of(page(body, title), country)) == events.strip().splitlines()
