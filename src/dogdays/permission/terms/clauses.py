"""A clause forbids automated access where it names a means of it, under a prohibition.

The prohibition stands in the same sentence, or in the lead-in or heading of its list.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from dogdays.permission.terms.blocks import Block, Kind
from dogdays.permission.terms.vocabulary import lists, phrases, plain, stem

# Not after a short word, which may be an abbreviation.
_SENTENCE_END = re.compile(
    r"(?<=[^\s.(]{4}[.!?])(?<!insb\.)(?<!bspw\.)(?<!inkl\.)(?<!incl\.) (?=[^a-z(])|(?<=。)"
)
_NEAR = 160  # characters between "automated" and what is done
_LONGEST_LIST = 60
_LONGEST_HEADING = 70
_LONGEST_QUOTE = 700


@cache
def _stems() -> dict[str, frozenset[str]]:
    """The languages worth trying where a text holds a stem. Every language borrows the English tools."""
    languages: dict[str, set[str]] = {}
    for language, words in lists().items():
        for phrase in (*words["tools"], *words["automatic"], *lists()["en"]["tools"]):
            languages.setdefault(stem(phrase), set()).add(language)
    return {begin: frozenset(found) for begin, found in languages.items()}


def forbidding_clauses(blocks: list[Block], languages: frozenset[str]) -> Iterator[str]:
    for block, leads in _with_leads(blocks):
        words = plain(block.text)
        tried = sorted(
            languages & {code for begin, codes in _stems().items() if begin in words for code in codes}
        )
        if not tried:
            continue
        for before, sentence in pairwise(["", *_SENTENCE_END.split(block.text)]):
            for language in tried:
                if clause := _clause(sentence, before, leads, language):
                    yield clause
                    break


def _with_leads(blocks: list[Block]) -> Iterator[tuple[Block, tuple[str, ...]]]:
    """Each block with the texts that introduce it, the nearest first."""
    heading, leads, items = "", [""], 0
    previous = Block(Kind.HEADING, "")
    for block in blocks:
        if block.kind is Kind.ITEM and previous.kind is not Kind.ITEM and items == 0:
            leads = [_last_sentence(previous.text)]
        # Where a list has no markers, only a heading or the next lead-in tells that it has ended.
        marked_list_ended = block.kind is Kind.PARAGRAPH and items and not block.text[0].islower()
        if block.kind is Kind.HEADING or marked_list_ended or items > _LONGEST_LIST:
            leads, items = [], 0
        yield block, (*leads, heading)
        items += block.kind is Kind.ITEM
        if block.text.endswith((":", "：", "...", "…")):
            nested = block.kind is Kind.ITEM
            leads = [_last_sentence(block.text), *(leads[:2] if nested else ())]
        elif block.kind is Kind.HEADING or (block.text.isupper() and len(block.text) < _LONGEST_HEADING):
            heading, leads = block.text[-_LONGEST_QUOTE:], []
        previous = block


def _last_sentence(text: str) -> str:
    return _SENTENCE_END.split(text[-_LONGEST_QUOTE:])[-1]


def _clause(sentence: str, before: str, leads: tuple[str, ...], language: str) -> str | None:
    words = _telling_words(sentence, language)
    tools = list(phrases("tools", language, "en").finditer(words))
    means = tools[0] if tools else _automated_access(words, language)
    if not means:
        return None
    if phrases("contacts", language).search(words) and not phrases("content", language).search(words):
        return None  # about harvesting addresses, which we never take
    quote = _around(sentence, means.start() / len(words))
    if phrases("forbids", language).search(words):
        return quote
    # A row of tools is how bans are worded, so less is needed beside it.
    row = len({tool[0].strip()[:5] for tool in tools}) > 1 and not phrases("privacy", language).search(words)
    if row and phrases("negations", language).search(words):
        return quote
    for lead in (*leads, before[-_LONGEST_QUOTE:] if row or before.endswith(":") else ""):
        if lead and phrases("forbids", language).search(_telling_words(lead, language)):
            return f"{lead} … {quote}"
    return None


def _telling_words(text: str, language: str) -> str:
    """Without phrases such as "not a robot", which only look like a means or a prohibition."""
    return phrases("harmless", language, "en").sub(" _", plain(text))


def _automated_access(words: str, language: str) -> re.Match[str] | None:
    """Privacy notices and contracts say much about what the site itself does automatically."""
    found = list(phrases("automatic", language).finditer(words))
    if not found:
        return None
    for automatic in found:
        near = max(automatic.start() - _NEAR, 0), automatic.end() + _NEAR
        if phrases("access", language).search(words, *near) and not phrases("privacy", language).search(
            words, *near
        ):
            return automatic
    return None


def _around(sentence: str, share: float) -> str:
    if len(sentence) <= _LONGEST_QUOTE:
        return sentence
    begin = min(max(int(share * len(sentence)) - _LONGEST_QUOTE // 2, 0), len(sentence) - _LONGEST_QUOTE)
    end = begin + _LONGEST_QUOTE
    return "… " * (begin > 0) + sentence[begin:end] + " …" * (end < len(sentence))
