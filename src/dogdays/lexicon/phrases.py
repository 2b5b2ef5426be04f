"""Finding many phrases in a folded text at once."""

import re
from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from dogdays.lexicon.folding import LETTERS, spellings

Meaning = TypeVar("Meaning")

_LETTER = re.compile(f"[{LETTERS}]")
_JOINT = re.compile(r"[\s'-]+")
# A class with Cyrillic in it is slow to compile, and this one is written once for every phrase.
_WORD_END = "(?![a-zß])"
_Trie = dict[str, Any]


class Phrases(Generic[Meaning]):
    """Phrases with their meanings. The longest one wins, and of two equal ones the first given.

    A phrase matches whole words. A star lifts that at its end of the phrase: "*schau" also
    matches "Zuchtschau". Spaces, hyphens and apostrophes inside a phrase stand for each other.
    """

    def __init__(self, entries: Iterable[tuple[str, Meaning]]) -> None:
        self._meanings: dict[str, Meaning] = {}
        at_word_start: _Trie = {}
        anywhere: _Trie = {}
        for entry, meaning in entries:
            for spelling in spellings(entry.strip("*")):
                key = _JOINT.sub(" ", spelling)
                self._meanings.setdefault(key, meaning)
                ending = _ending(key, open_ended=entry.endswith("*"))
                _insert(at_word_start, key, ending)
                if entry.startswith("*") or not _LETTER.match(key):
                    _insert(anywhere, key, ending)
        # Beginning with a character class lets the regex engine skip from word to word.
        pattern = f"[^{LETTERS}]({_pattern(at_word_start)})" if at_word_start else "(?!)()"
        self._regex = re.compile(f"{pattern}|({_pattern(anywhere)})" if anywhere else pattern)

    def find(self, folded: str) -> list[tuple[int, int, Meaning]]:
        """Where each phrase begins and stops, and what it means."""
        found = []
        for match in self._regex.finditer(" " + folded):
            phrase = match[match.lastindex or 1]
            stop = match.end() - 1
            key = phrase if phrase in self._meanings else _JOINT.sub(" ", phrase)
            found.append((stop - len(phrase), stop, self._meanings[key]))
        return found

    def occur_in(self, folded: str) -> bool:
        return self._regex.search(" " + folded) is not None


def phrases_of(entries: Iterable[str]) -> Phrases[bool]:
    return Phrases((entry, True) for entry in entries)


def _ending(key: str, *, open_ended: bool) -> str:
    if key[-1].isdigit():
        return r"(?!\d)"
    if open_ended or not _LETTER.match(key[-1]):
        return ""
    return _WORD_END if key[-1].isascii() else r"(?![^\W\d])"


def _insert(trie: _Trie, key: str, ending: str) -> None:
    for character in key:
        trie = trie.setdefault(character, {})
    trie[""] = ending if trie.get("", ending) else ""


def _pattern(trie: _Trie) -> str:
    branches = [
        (r"[\s'-]{1,3}" if character == " " else re.escape(character)) + _pattern(rest)
        for character, rest in trie.items()
        if character
    ]
    if "" in trie:
        branches.append(trie[""])
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
