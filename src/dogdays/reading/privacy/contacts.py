"""E-mail addresses, phone numbers and account names."""

import re
from functools import cache

from dogdays.lexicon.persons import cues

# Starts with a set of characters, which the engine skips to quickly.
_MAYBE = re.compile(r"[@＠(\[{\d](?:(?<=\d)(?:[ ()./–-]{0,3}\d){4}|(?<!\d))")
_AT = r"(?:[@＠]| @ | ?[(\[{] ?(?:at|ät|a|@|arobase) ?[)\]}] ?)"
_DOT = r"(?:\.| ?[(\[{] ?(?:dot|punkt|point|\.) ?[)\]}] ?| dot )"
_MAILBOX = r"(?<![\w.+%'-])(?:mailto:)?[\w.+%'-]{1,64}+"
_MAIL = (
    rf"{_MAILBOX}{_AT}[\w-]{{1,63}}+(?:{_DOT}[\w-]{{1,63}}+)++"
    rf"|(?<![\w.-])[\w-]{{1,30}}+\.[\w.-]{{1,30}}+ at [\w-]{{1,63}}+(?:{_DOT}[a-z-]{{2,63}}+)++"
    rf"|{_MAILBOX} at [\w-]{{1,63}}+(?: dot [a-z]{{2,20}}+)++"
    r"|(?<![\w@])@(?-i:[a-z])[\w.]{2,30}+"
)
_NUMBER = r"(?<![\w.:/-])[+(]{0,2}\d(?:[ ()./–-]{0,3}\d){4,40}+"
_NO_PHONE = re.compile(
    r"(?<!\d)(?<!\d\d\.\d\d\.)(?:"
    r"(?:19|20)\d\d([-/.])[01]?\d\1[0-3]?\d"  # 2027-03-13
    r"|(?:[0-3]?\d\.? ?[-–/] ?)?[0-3]?\d ?([-/.]) ?[0-3]?\d ?\2 ?(?:(?:19|20)\d\d|\d\d(?![.-]\d\d[.-]\d\d$))"
    r"|[0-3]?\d\.[01]?\d\.(?!\d)"  # 13.3.
    r"|(?:19|20)\d\d ?[-–/] ?(?:20)?\d\d"  # a season
    r"|[0-2]?\d\.[0-5]\d ?[-–] ?[0-2]?\d\.[0-5]\d"  # hours
    r")(?!\d)"
)
_PAIRS = re.compile(r"0\d([ .-])\d\d(?:\1\d\d){3}")
_FEWEST_DIGITS = 8


@cache
def _pattern() -> re.Pattern[str]:
    labels = "|".join(sorted(map(re.escape, cues(frozenset()).contacts))).replace("e", "[eé]")
    labelled = rf"(?:\b(?P<label>{labels})\b\.? ?:? ?)?(?:{_MAIL}|(?P<number>{_NUMBER}))"
    return re.compile(rf"\b(?:{labels})[.:]{{0,2}}\+?\d[\d /-]{{5,30}}|{labelled}", re.I)


def without_contacts(text: str) -> str:
    """The text with a NUL in place of each."""
    return _pattern().sub(_replacement, text) if " at " in text or _MAYBE.search(text) else text


def _replacement(found: re.Match[str]) -> str:
    number = found["number"]
    return "\0" if not number or found["label"] or _is_phone(number) else found[0]


def _is_phone(number: str) -> bool:
    if number.lstrip("(").startswith("+") or _PAIRS.search(number):
        return True
    rest = _NO_PHONE.sub("", number)
    groups = re.findall(r"\d+", rest)
    digits = sum(map(len, groups))
    if sum(len(group) == 1 for group in groups) > 2:  # classes 1 2 3 4
        return False
    # Seven digits are a number too where they begin with the trunk prefix or are split 3-4.
    return digits >= _FEWEST_DIGITS or (digits == 7 and (rest[0] == "0" or rest[3:4] == "-"))
