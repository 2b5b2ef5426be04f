"""The key under which a name is filed, the same however a source spells it.

The gazetteer is built with these functions: after changing them, rebuild it.
"""

import re
import unicodedata

_LETTERS = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "’": "'", "ʼ": "'"}
    | dict.fromkeys([*range(0x300, 0x370), *range(0x200B, 0x200E), 0xAD, 0x3099, 0x309A, 0xFEFF])
)
_WORD = re.compile(r"[^\W_]+")
_SHORTENED = {
    **dict.fromkeys(("saint", "sankt", "sint", "skt"), "st"),
    "sainte": "ste", "saints": "sts", "saintes": "stes", "santa": "sta", "santo": "sto",
    "mount": "mt", "fort": "ft",
}  # fmt: skip
# The small words of "Neustadt an der Aisch", which sources shorten or leave out.
_LINKS = """a am an au aux b bei bij aan auf by d dans das de dei del dell della dem den der des di do dos du
    el en et i im in l la las le les lez los n na nad nel o ob on op pod s sobre sous ss sul sull sur the u
    under unter upon v vor and und am на"""
LINKS = frozenset(_LINKS.split())
_BREAK = re.compile(r"[(/,]")


def words_of(name: str) -> list[str]:
    text = name.casefold()
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text).translate(_LETTERS)
    return [_SHORTENED.get(word, word) for word in _WORD.findall(text.replace("'s ", "s "))]


def key_of_words(words: list[str]) -> str:
    if len(words) < 3:
        return "".join(words)
    return "".join([words[0], *(word for word in words[1:-1] if word not in LINKS), words[-1]])


def key_of(name: str) -> str:
    return key_of_words(words_of(name))


def head_and_tail(name: str) -> tuple[str, str]:
    """Keys of a name's short form and of what tells it from namesakes: "frankfurt" and "oder"."""
    first, *rest = _BREAK.split(name, maxsplit=1)
    words = words_of(first)
    cut = next((at for at in range(1, len(words) - 1) if words[at] in LINKS), len(words))
    tail = words[cut:] + words_of("".join(rest))
    return "".join(words[:cut]), "".join(word for word in tail[:-1] if word not in LINKS) + "".join(tail[-1:])


def abbreviated_key(head: str, letters: str) -> str:
    """Files "Frankfurt am Main" so that "Frankfurt/M." finds it."""
    return f"{head}/{letters}"
