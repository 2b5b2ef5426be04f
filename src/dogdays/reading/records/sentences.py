"""Events that are announced in a sentence."""

import re

from msgspec.structs import replace

from dogdays.reading.records.bits import EDGES, Bit
from dogdays.reading.records.speech import Speech

_CAPITAL = r"[A-ZÀ-ÞČŘŠŽŁŚŻ][\w.'’-]*"
_NAME = re.compile(
    rf"(?:\b(?:in|à) )?{_CAPITAL}(?: (?:(?:d[eu]s?|de la|of|am|en|sur) |(?:de )?[dl]['’])?{_CAPITAL})*"
)
_CLAUSE = re.compile(r"[,;:!?]|(?<=[a-zäöüé]{3})\.(?: |$)")


def name_in_sentence(bits: list[Bit], speech: Speech) -> str | None:
    """Of "Our spring trial will be held on ...", the words that name the event."""
    for bit in bits:
        for clause in _CLAUSE.split(bit.text):
            for stretch in speech.sections.without_narration(clause):
                if speech.names_event(stretch):
                    return _name_in(stretch.strip(EDGES + ".").split()[:40], speech)
    return None


def _name_in(words: list[str], speech: Speech) -> str:
    """From the word for the event, with what describes it, up to its town or club."""
    first = next((at for at, word in enumerate(words) if speech.names_event(word)), 0)
    while first and not words[first - 1].islower() and not speech.is_club[words[first - 1]]:
        first -= 1
    stop = first + 1
    while stop < min(len(words), first + 7) and not speech.sections.before_town.match(
        " ".join(words[stop : stop + 2])
    ):
        if not words[stop].islower() and speech.is_club[" ".join(words[stop : stop + 3])]:
            break
        stop += 1
    while stop > first + 1 and words[stop - 1].islower() and len(words[stop - 1]) < 4:
        stop -= 1
    name = " ".join(words[first:stop])
    return name[:1].upper() + name[1:]


def clauses_of(bit: Bit, speech: Speech) -> list[Bit]:
    """A sentence in parts that may each be a club or a place."""
    parts = [part for clause in _CLAUSE.split(bit.text) for part in speech.sections.without_narration(clause)]
    names = [name for part in parts[:20] for name in _NAME.findall(part)]
    return [replace(bit, text=name, is_title=False, slot=None) for name in names]
