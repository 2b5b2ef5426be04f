"""Text without its case and accents, so that words can be compared."""

import re
import unicodedata
from functools import lru_cache

# The letters that folded words are made of. Japanese has no word boundaries, so it is not among them.
LETTERS = "a-zßæœ\u0430-\u045f"

_SPECIAL = re.compile("[^\x00-\x7f\u0430-\u044f\u3041-\u30fa\u4e00-\u9fff]")
_LOOKALIKES = {
    **dict.fromkeys("‐‑‒–—―−→➔", "-"),
    **dict.fromkeys("‘’‚´ʼ", "'"),
    **dict.fromkeys("〜～", "~"),
    **dict(zip("øłđıµ、。", "oldiµ,.", strict=True)),
}
_SPELLED_OUT = {"ß": "ss", "æ": "ae", "œ": "oe", "ς": "σ"}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def _plain(character: str) -> str:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if unicodedata.category(character) in ("Mn", "Cf"):
        return ""
    parts = unicodedata.normalize("NFKD", character)
    return "".join(part for part in parts if not unicodedata.combining(part)).lower()


class _Folded(dict[str, str]):
    def __missing__(self, character: str) -> str:
        self[character] = plain = _SPELLED_OUT.get(character) or _plain(character)
        return plain


class _Aligned(dict[str, str]):
    def __missing__(self, character: str) -> str:
        plain = _plain(character) or " "
        self[character] = plain = plain if len(plain) == 1 else character
        return plain


_folded, _aligned = _Folded(), _Aligned()
# Most texts are all Latin-1, whose bytes are translated many times faster than characters are replaced.
_LATIN_1 = bytes(
    ord(plain) if (plain := _plain(chr(code).lower())).isascii() and len(plain) == 1 else code
    for code in range(256)
)


def _mostly_folded(text: str) -> str:
    """Without case and accents, if it is all Latin-1."""
    data = text.encode("latin-1", "ignore")
    return data.translate(_LATIN_1).decode("latin-1") if len(data) == len(text) else text


def fold(text: str) -> str:
    """Lower case, without accents and invisible characters, with plain dashes and apostrophes."""
    if text.isascii():
        return text.lower()
    plain = _mostly_folded(text).replace("ß", "ss")
    return plain if plain.isascii() else _fold(text)


# One text is asked several questions in a row, and each of them folds it.
@lru_cache(maxsize=32)
def _fold(text: str) -> str:
    return _SPECIAL.sub(lambda found: _folded[found[0]], text.lower())


def fold_aligned(text: str) -> str:
    """Like `fold`, but character for character, so that positions hold in both texts."""
    if text.isascii():
        return text.lower()
    plain = _mostly_folded(text)
    return plain if plain.replace("ß", "").isascii() else _fold_aligned(text)


@lru_cache(maxsize=32)
def _fold_aligned(text: str) -> str:
    return _SPECIAL.sub(lambda found: _aligned[found[0]], text.replace("İ", "i").lower())


def spellings(word: str) -> set[str]:
    """The folded forms in which a word may be met: "Prüfung" is also typed "Pruefung"."""
    if word.isascii():
        return {word.lower()}
    return {fold(word), fold_aligned(word), fold(word.lower().translate(_UMLAUTS))}
