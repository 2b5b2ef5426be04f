"""A clause forbids automated access where it names a means of it, under a prohibition.

The prohibition stands in the same sentence, or in the lead-in or heading of its list.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from dogdays.lexicon import detect_language
from dogdays.permission.terms.blocks import Block, Kind
from dogdays.permission.terms.vocabulary import lists, phrases, plain, stem

# Not after a short word, which may be an abbreviation.
_SENTENCE_END = re.compile(
    r"(?<=[^\s.(]{4}[.!?])(?<!insb\.)(?<!bspw\.)(?<!inkl\.)(?<!incl\.) (?=[^a-z(])|(?<=。)"
)
_BESIDE, _NEAR = 40, 200  # characters
_LONGEST_LIST = 60
_LONGEST_HEADING = 70
_LONGEST_QUOTE = 700
_SHORT_SENTENCE = 70


class Clause(NamedTuple):
    text: str
    tools: int  # how many it names; the more, the plainer the case


class _Setting(NamedTuple):
    leads: tuple[str, ...]
    before: str
    after: str


@cache
def _stems() -> frozenset[str]:
    """A block that holds none of these names no means, in any language."""
    return frozenset(
        stem(phrase) for words in lists().values() for phrase in words["tools"] + words["automatic"]
    )


def _languages(text: str, main: str | None) -> list[str]:
    """One page may give its terms in several languages."""
    known = [language for language in (detect_language(text), main) if language and language in lists()]
    return list(dict.fromkeys([*known, "en"] if known else lists()))


def forbidding_clauses(blocks: list[Block], language: str | None) -> Iterator[Clause]:
    for block, leads in _with_leads(blocks):
        if not any(map(plain(block.text).__contains__, _stems())):
            continue
        tried = _languages(block.text, language)
        sentences = ["", *_SENTENCE_END.split(block.text), ""]
        for before, sentence, after in zip(sentences, sentences[1:], sentences[2:], strict=False):
            setting = _Setting(leads, before[-_LONGEST_QUOTE:], after)
            if clause := next(filter(None, (_clause(sentence, setting, code) for code in tried)), None):
                yield clause


def _with_leads(blocks: list[Block]) -> Iterator[tuple[Block, tuple[str, ...]]]:
    """Each block with the texts that introduce it, the nearest first."""
    heading, marked, age = "", False, 0
    leads: list[str] = []
    previous = Block(Kind.HEADING, "")
    for block in blocks:
        runs_on = previous.text.endswith((";", ",")) or block.text[0].islower()
        # Where a list has no markers, only a heading or the next lead-in tells that it has ended.
        ended = marked and block.kind is Kind.PARAGRAPH and not runs_on
        if ended or block.kind is Kind.HEADING or age > _LONGEST_LIST:
            leads, marked, age = [], False, 0
        if block.kind is Kind.ITEM and not marked:
            leads, marked = [_last_sentence(previous.text), *leads[:1]], True
        yield block, (*leads, heading)
        age += 1
        if block.text.endswith((":", "：", "...", "…")):
            nested = block.kind is Kind.ITEM or previous.text.endswith(";")
            leads = [_last_sentence(block.text), *(leads[:3] if nested else ())]
            marked, age = marked and nested, 0
        elif block.kind is Kind.HEADING or (block.text.isupper() and len(block.text) < _LONGEST_HEADING):
            heading, leads = block.text[-_LONGEST_QUOTE:], []
        previous = block


def _last_sentence(text: str) -> str:
    return _SENTENCE_END.split(text[-_LONGEST_QUOTE:])[-1]


def _clause(sentence: str, setting: _Setting, language: str) -> Clause | None:
    words = _telling_words(sentence, language)
    tools = list(phrases("tools", language, "en").finditer(words))
    means = tools[0] if tools else _automated_access(words, language)
    if not means:
        return None
    if phrases("other_uses", language).search(words) and not phrases("content", language, "en").search(words):
        return None  # about harvesting addresses, opening accounts or the like, which we never do
    quote, count = _around(sentence, means.start() / len(words)), len({tool[0].strip() for tool in tools})
    # A row of tools is how bans are worded, so less is needed beside it.
    row = count > 1 and not phrases("privacy", language).search(words)
    if phrases("forbids", language).search(words) or (row and phrases("negations", language).search(words)):
        return Clause(quote, count)
    for lead in (*setting.leads, setting.before if row else ""):
        if _forbids(lead, language):
            return Clause(f"{lead} … {quote}", count)
    if tools and len(setting.after) < _SHORT_SENTENCE and _forbids(setting.after, language):
        return Clause(f"{quote} {setting.after}", count)  # "That is not allowed."
    return None


def _forbids(text: str, language: str) -> bool:
    return bool(text and phrases("forbids", language).search(_telling_words(text, language)))


def _telling_words(text: str, language: str) -> str:
    """Without phrases such as "not a robot", which only look like a means or a prohibition."""
    return phrases("harmless", language, "en").sub(" _", plain(text))


def _automated_access(words: str, language: str) -> re.Match[str] | None:
    """Privacy notices and contracts say much about what the site itself does automatically."""
    for automatic in phrases("automatic", language).finditer(words):
        beside, near = (words[max(automatic.start() - n, 0) : automatic.end() + n] for n in (_BESIDE, _NEAR))
        # "Automated queries", or "automated means" and, further off, what they are used for.
        reach = near if phrases("means", language).search(beside) else beside
        if phrases("access", language).search(reach) and not phrases("privacy", language).search(near):
            return automatic
    return None


def _around(sentence: str, share: float) -> str:
    if len(sentence) <= _LONGEST_QUOTE:
        return sentence
    begin = min(max(int(share * len(sentence)) - _LONGEST_QUOTE // 2, 0), len(sentence) - _LONGEST_QUOTE)
    end = begin + _LONGEST_QUOTE
    return "… " * (begin > 0) + sentence[begin:end] + " …" * (end < len(sentence))
