"""The words of lexicon/terms, and the notation they are written in."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from dogdays.lexicon import fold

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


def stem(phrase: str) -> str:
    """How the phrase begins in plain text."""
    first = phrase.partition(" …")[0]
    begin, star, _ = first.removeprefix("*").partition("*")
    return plain(begin)[first.startswith("*") : -1 if star else None]


def pattern(phrase: str) -> str:
    parts = []
    for part in phrase.split(" … "):
        words = (re.escape(fold(word.strip("*"))) + r"\w{0,30}" * word.endswith("*") for word in part.split())
        parts.append(" ".join(words))
    end = "" if phrase.endswith("*") else "(?= )"
    return ("" if phrase.startswith("*") else " ") + _GAP.join(parts).removesuffix(r"\w{0,30}") + end


@cache
def phrases(key: str, *languages: str) -> re.Pattern[str]:
    """Finds, in plain text, what these languages list under the key."""
    listed = dict.fromkeys(phrase for language in languages for phrase in lists()[language][key])
    return re.compile("|".join(map(pattern, listed)))
