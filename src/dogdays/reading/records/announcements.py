"""In running text, which dates announce an event of their own, and which are only mentioned."""

from dogdays.events import day_of
from dogdays.reading.dates import Mention, resolve
from dogdays.reading.records.model import BARE_DAYS, LISTED, PROSE, Anchor
from dogdays.reading.records.prominence import has_words
from dogdays.reading.records.sentences import name_in_sentence, sentence_with
from dogdays.reading.records.speech import Speech

_MOST_SENTENCES = 24
_REMEMBERED = 5  # years, after which a sentence tells history


def without_mentions(anchors: list[Anchor], speech: Speech) -> list[Anchor]:
    """Also marks the lines that are a whole entry, whatever stands around them."""
    kept = []
    for anchor in anchors:
        if anchor.sort == PROSE:
            _keep_announced(anchor, speech)
        elif anchor.sort == LISTED and anchor.weight < 0.5:
            sentence = sentence_with(anchor.mentions[0], anchor.line)
            if speech.sections.is_business(sentence.text[:400]):
                continue
            anchor.is_entry = _announces(anchor.mentions[0], anchor, speech)
        elif anchor.weight < 1 or anchor.sort == BARE_DAYS:
            words = anchor.line.text[anchor.mentions[-1].stop :].strip(" .,:|-–")[:120]
            anchor.is_entry = (
                bool(words) and has_words(anchor.line, speech) and not _is_mere_detail(words, speech)
            )
        if anchor.mentions:
            kept.append(anchor)
    return kept


def _is_mere_detail(words: str, speech: Speech) -> bool:
    return not speech.names_event(words) and (
        speech.is_detail[words] or speech.is_venue[words] or speech.is_town[words]
    )


def _keep_announced(anchor: Anchor, speech: Speech) -> None:
    """Of a paragraph's dates those whose sentence names an event; with none, a heading may name it."""
    line, mentions = anchor.line, anchor.mentions[:_MOST_SENTENCES]
    announced = [mention for mention in mentions if _announces(mention, anchor, speech)]
    anchor.is_entry = bool(announced)
    is_history = (mentions[0].first.year or speech.today.year) < speech.today.year - _REMEMBERED
    if announced:
        anchor.mentions = announced
    elif is_history or speech.sections.is_business(sentence_with(mentions[0], line).text[:400]):
        anchor.mentions = []


def _announces(mention: Mention, anchor: Anchor, speech: Speech) -> bool:
    if mention.weak or not is_to_come(mention, speech):
        return False
    sentence = sentence_with(mention, anchor.line)
    words = sentence.text[: sentence.text.find(anchor.line.text[mention.begin : mention.stop])]
    if speech.sections.sets_limit(words[-40:].strip()) or speech.sections.is_business(words[-200:]):
        return False
    return name_in_sentence(sentence, speech) is not None


def is_to_come(mention: Mention, speech: Speech) -> bool:
    """Without a year, a day of the last few months is not taken for next year's."""
    first, today = mention.first, speech.today
    if first.year and first.year != today.year:
        return first.year > today.year
    when = resolve(mention, today)
    return when is not None and day_of(when.end or when.start) >= today
