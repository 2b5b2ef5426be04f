"""Persons in Japanese, which has neither spaces nor capitals to go by."""

import re
from functools import cache
from unicodedata import normalize

from dogdays.lexicon.persons import cues, word_list

SCRIPT = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
_KANJI = "[\u4e00-\u9fff々]"
_KATAKANA = "[\u30a1-\u30fc]"
_PLACE_OR_BODY = "都道府県市町村区郡駅部会場園館展店校寺山湖川島杯賞犬"


def _any_of(words: frozenset[str]) -> str:
    japanese = (normalize("NFC", word) for word in words if SCRIPT.match(word))
    return "(?:" + "|".join(sorted(japanese, key=lambda word: (-len(word), word))) + ")"


@cache
def _persons() -> re.Pattern[str]:
    known = cues(frozenset())
    surname, role = _any_of(word_list("japanese_surnames")), _any_of(known.roles)
    title = f" ?(?:{_any_of(known.trailing)}|{_any_of(known.homes)})(?![式子名])"
    given = f"(?:{_KANJI}{{1,3}}|[\u3041-\u3096]{{2,4}}|{_KATAKANA}{{2,4}})"
    any_name = f"(?:{_KANJI}{{1,4}}(?: ?{given})?|{_KATAKANA}{{2,20}}|[A-Za-z]{{2,20}})"
    return re.compile(
        f"{role} ?[:：] ?[^\\s()（）/／|]{{1,30}}(?: {given}(?!\\w))?"
        f"|{role} {any_name}(?:{title})?(?!\\w)"
        f"|(?:{role}・?)?{surname} ?{given}?{title}(?:による|の|と)?"
        f"|(?<!{_KANJI})(?![皆愛犬飼お客自住])(?:{_KANJI}{{1,5}}|{_KATAKANA}{{2,20}}){title}(?:による|の|と)?"
        f"|(?<!{_KANJI}){surname} ?{_KANJI}{{1,3}}(?<![{_PLACE_OR_BODY}])(?!{_KANJI})(?:による|の|と)?"
    )


def without_japanese_names(text: str) -> str:
    """The text with a NUL in place of each."""
    return _persons().sub("\0", text) if not text.isascii() and SCRIPT.search(text) else text


def is_japanese_occasion(text: str) -> bool:
    return not text.isascii() and any(
        word in text for word in cues(frozenset()).occasions if SCRIPT.match(word)
    )
