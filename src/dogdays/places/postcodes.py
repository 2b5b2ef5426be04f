"""Postcodes: found in a town's text, and reduced to the part that the gazetteer files."""

import re

# Where the rest of a code only tells streets apart.
_LEADING = {"BR": 5, "CA": 3, "IE": 3, "JP": 5, "MT": 3, "NL": 4, "PT": 4, "US": 5}
_OUTWARD = frozenset({"GB", "GG", "IM", "JE"})
_NOISE = re.compile(r"^[A-Z]{1,3} ?- ?(?=\d)|CEDEX.*|[\W_]")
_IN_TEXT = re.compile(
    r"""(?<![\w-])(?:
        (?:(?P<prefix>[A-Z]{1,3})\ ?[-–]\ ?)?
        (?P<digits>\d{4}\ ?[A-Z]{2}(?=\ [^\d\s(]|,)|\d{3,5}-\d{3,4}|\d\d-\d{3}|\d{3}\ \d\d|\d{4,6})
        | (?P<letters>[A-Z]\d[A-Z]\ ?\d[A-Z]\d|[A-Z]{1,2}\d[A-Z\d]?\ ?\d[A-Z]{2})
    )(?!\w)""",
    re.VERBOSE,
)


def postcode_key(postcode: str, country: str) -> str:
    code = _NOISE.sub("", postcode.strip().upper())
    if country in _OUTWARD and len(code) > 4:
        code = code[:-3]
    return f"{country}:{code[: _LEADING.get(country)]}"


def take_postcode(text: str, country: str | None) -> tuple[str, str | None, str | None]:
    """The text without its postcode, the postcode, and the "D" of "D-34117"."""
    found = _IN_TEXT.search(text)
    if not found:
        return text, None, None
    code, end = found["digits"] or found["letters"], found.end()
    if found["digits"] and code[-1].isalpha() and "NL" not in (country, found["prefix"]):
        code, end = code[:4], found.start("digits") + 4  # the "LA" of "1234 LA PLAINE" is the town's
    return f"{text[: found.start()]} {text[end:]}".replace("〒", ""), code, found["prefix"]
