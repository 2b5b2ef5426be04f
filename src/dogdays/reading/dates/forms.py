"""The forms in which one date is written, as a pattern over a mask (see vocabulary.py for its letters)."""

import re

YEAR = r"(?:19|20)\d\d(?!\d)"
_DAY = r"[0-3]?\d(?!\d)"
_NAME = r"(?:M++|X++)"
_UNIT = r"\s?[HPQU%€$£°]"
_NO_COUNT = rf"(?![:.,]\d\d(?![\d.])|:\d|{_UNIT})"
_MONTH_FOLLOWS = r"[O.]*+[\s-]?(?:F++[\s']?)?[MX]"
# "7/8/9 May" is three days, but not "14/03/27 May Trial" or "3/5 May 8".
_NO_LIST_OF_DAYS = rf"(?: (?<=0\d[-/][2-4]\d) | (?!{_MONTH_FOLLOWS}(?![MX.]*\s?\d\d?\b)) )"

# "mar" is Tuesday only where a whole date follows it.
_WEEKDAY = rf"""
    (?P<weekday> W++ | X++(?= \.?,?\s(?:F++\s)?\d\d?(?:{_MONTH_FOLLOWS}|[./]\d) ) )
    (?: \.?\s?(?:[-/&+,]|T++|A++)\s?W++ ){{0,4}}
    [.,:]{{0,2}}\s{{0,3}} (?:[-|/]\s(?=\d\d?[./]\d))? (?:F++\.?\s)?
"""

# The first form that fits is taken. Each names its groups by position, for its reader in points.py.
FORMS = {
    # 2027-05-03, 2027/5/3, 2027. 05. 03.
    "year_first": rf"({YEAR}) (?: -(\d\d?)- | /(\d\d?)/ | \.\s?(\d\d?)\.\s? ) ({_DAY}) (?![.]\d|/\d\d?/) \.?",
    # 3.5.2027, 3. 5. 27, 3.5., 3.5
    "dotted": rf"""
        (\d\d?)\.\s?(\d\d?)
        (?: (?:\.\s?|\s)({YEAR})
          | \.'?(\d\d)(?![\d:]|\.\d|\.\s?[MX]|\s?H)
          | (?: (\.)(?!\d) | (?![\d:]|[.,]\d|{_UNIT}) ) (?!\.?\s?[MX](?![MX]*-[a-z])) )""",
    # 3/5/2027, 3/5/27, 3/5
    "slashed": rf"""
        (\d\d?)\s?/\s?(\d\d?)
        (?: (?:\s?/\s?|[\s-])({YEAR})
          | (?: /(\d\d)(?![\d:]|/\d) | (?![\d:]|[./,]\d) ) {_NO_LIST_OF_DAYS} (?!{_UNIT}) )""",
    # 3-5-2027, 03-05-27
    "dashed": rf"(\d\d?)\s?-\s?(\d\d?)\s?-\s?(?: ({YEAR}) | (\d\d)(?![\d:]|[-./]\d) {_NO_LIST_OF_DAYS} )",
    # 03 05 2027
    "spaced": rf"^(\d\d)\s(\d\d)\s({YEAR})()",
    # 3rd of May 2027, 3-May-27, 3. Mai '27
    "day_first": rf"""
        ({_DAY}) (?:\s?O++|°)?\.? [\s/-]{{0,3}} (?:F++[\s']?)? ({_NAME})
        (?! \.?\s\d\d?O*+(?:\s?[-&]\s?\d\d?O*+)?,\s?{YEAR} )
        (?: \.?[\s,/-]{{0,3}}(?:F++\s)?({YEAR})(?!\s?H)
          | \.?(?: (?<=[/-]...)[/-] | \s?' | \s(?=[1-4]\d\s*(?:$|[-,]\s|\d\d?:|T++\sW|W++$)) )
            (\d\d)(?![\d:]|[./]\d|{_MONTH_FOLLOWS}|{_UNIT})
          | \.(?=\s?[-TA&+,\d]) )?""",
    # May 3rd, 2027
    "month_first": rf"""
        ({_NAME})\.?[\s/-]{{0,2}}(?:F++\s)? ({_DAY}) (?!\.\d\d?(?!\d)|/\d\d?/|\.\s\d\d?\.) {_NO_COUNT}
        (?! [O.]*+\s?{_NAME}(?!\.?\s?\d\d?(?![\d:.])) ) (?:O++|\.(?=\s?[-,TA]))?
        (?:[\s,./-]{{1,3}}({YEAR}))?""",
    # 2027. május 3., 2027-May-03
    "year_then_name": rf"""
        ({YEAR})\.?[\s-]({_NAME})\.?[\s-]({_DAY}) {_NO_COUNT}
        (?!{_MONTH_FOLLOWS}|[./]\d|O*+,?\s{YEAR}) (?:O++|\.)?""",
    # 2027年5月3日
    "marked": rf"(?:({YEAR})\s?Y\s?)? (\d\d?)\s?L\s? ({_DAY}) \s?D?",
    # 3 V 2027, where the numeral may have been masked as a word
    "roman": rf"({_DAY})[.\s]{{1,2}}([ivx]{{1,4}}|[AFV])[.\s]{{1,2}}({YEAR})",
    # 3rd, or the end of "May 2-3, 2027"
    "bare": rf"""
        ({_DAY}) {_NO_COUNT} (?:(\s?O++|\.(?!\d)|D|°)|(?![a-z]))
        (?:(?:,\s?|\s|/)({YEAR}) | (?<=\d)/(\d\d)(?![\d/]|{_MONTH_FOLLOWS}|\.\d))?""",
}

_ANY_FORM = "|".join(f"(?P<{name}>{form})" for name, form in FORMS.items())
POINT = re.compile(rf"(?=[\dWXM]) (?:{_WEEKDAY})? (?<!\d) (?:{_ANY_FORM})", re.X)

# "r." or "г." after the year, and a weekday that does not belong to the next date.
TAIL = re.compile(
    r"""(?:\s?Y++\.?)?
        (?: [\s,]{0,2}\(([WX]++)\.?\)
          | ,?\s?(W++)(?![.,:]{0,2}\s{0,3}(?:F++\.?\s)?(?:[MX]|\d\d?(?![\d:]|\s?[HPQ]))) )?""",
    re.X,
)
