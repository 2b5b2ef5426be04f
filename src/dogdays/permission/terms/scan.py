"""Whether a document's terms forbid automated access."""

import hashlib
from itertools import islice
from typing import NamedTuple

from dogdays.documents import Document, UnreadableError
from dogdays.lexicon import detect_language
from dogdays.permission.terms.blocks import blocks_of, text_of
from dogdays.permission.terms.clauses import forbidding_clauses
from dogdays.permission.terms.vocabulary import lists, plain

_SHORTEST_TEXT = 20  # characters
_MOST_CLAUSES = 50


class Scan(NamedTuple):
    clauses: tuple[str, ...] = ()  # all of them, so that clearing one hides no other
    language: str | None = None
    problem: str | None = None  # why the text could not be scanned

    @property
    def forbids(self) -> bool:
        return bool(self.clauses)

    @property
    def clause(self) -> str | None:
        return self.clauses[0] if self.clauses else None

    @property
    def readable(self) -> bool:
        return self.problem is None


def scan(document: Document) -> Scan:
    try:
        text, prose = text_of(document)
    except UnreadableError as error:
        return Scan(problem=str(error))
    language = detect_language(prose)
    found = forbidding_clauses(blocks_of(text), language)
    plainest_first = sorted(islice(found, _MOST_CLAUSES), key=lambda clause: -clause.tools)
    clauses = tuple(dict.fromkeys(clause.text for clause in plainest_first))
    if len(prose.strip()) < _SHORTEST_TEXT:
        return Scan(clauses, None, "The terms show no text; they may be a picture or need JavaScript.")
    if language not in lists():
        return Scan(clauses, None, "The terms are in a language that we cannot scan.")
    return Scan(clauses, language)


def clause_key(sentence: str) -> str:
    """The same for the same words on any site, however they are set."""
    return hashlib.sha256(plain(sentence).encode()).hexdigest()
