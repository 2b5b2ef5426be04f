"""The words of lexicon/terms, and the notation they are written in."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from dogdays.lexicon import Phrases, fold, phrases_of

_WORD = re.compile(r"\w+")
_GAP = " (?:\\w+ ){0,12}?"  # what "…" stands for


def plain(text: str) -> str:
    """Folded words, each between single spaces."""
    return f" {' '.join(_WORD.findall(fold(text)))} "


@cache
def lists() -> dict[str, dict[str, list[str]]]:
    """By language, then by key."""
    folder = files("dogdays.lexicon") / "terms"
    return {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8"))
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
        if file.name.endswith(".toml")
    }


def suspect(text: str) -> bool:
    """False where no word of the text can name a means, in any language."""
    return _cues().occur_in(fold(text))


@cache
def _cues() -> Phrases[bool]:
    """One word of each phrase that may name a means: one that is listed by itself too, or the longest."""
    keys = ("tools", "robots", "automatic", "bulk", "programs")
    listed = {phrase for words in lists().values() for key in keys for phrase in words.get(key, ())}
    return phrases_of(max(phrase.split(), key=lambda word: (word in listed, len(word))) for phrase in listed)


class Vocabulary:
    """What some languages list together, to be looked for in plain text."""

    def __init__(self, languages: tuple[str, ...]) -> None:
        self._languages = languages
        # Only a language that knows the words which excuse a tool may presume that it is forbidden.
        self.presumes = all("allows" in lists()[language] for language in languages)

    def has(self, key: str, words: str) -> bool:
        return _phrases(key, self._languages).search(words) is not None

    def find(self, key: str, words: str) -> list[re.Match[str]]:
        return list(_phrases(key, self._languages).finditer(words))

    def telling(self, text: str) -> str:
        """Plain text without phrases such as "not a robot", which only look like a means or a ban."""
        return _phrases("harmless", self._languages).sub(" _", plain(text))


@cache
def _phrases(key: str, languages: tuple[str, ...]) -> re.Pattern[str]:
    listed = dict.fromkeys(phrase for language in languages for phrase in lists()[language].get(key, ()))
    inside = [_pattern(phrase) for phrase in listed if phrase.startswith("*")]
    whole = [_pattern(phrase) for phrase in listed if not phrase.startswith("*")]
    return re.compile("|".join([f" (?:{'|'.join(whole)})", *inside]))


def _pattern(phrase: str) -> str:
    parts = []
    for part in phrase.split(" … "):
        words = (
            r"\w{0,30}" * word.startswith("*")
            + re.escape(fold(word.strip("*")))
            + r"\w{0,30}" * word.endswith("*")
            for word in part.split()
        )
        parts.append(" ".join(words))
    whole = _GAP.join(parts).removeprefix(r"\w{0,30}").removesuffix(r"\w{0,30}")
    return whole if phrase.endswith("*") else whole + "(?= )"
