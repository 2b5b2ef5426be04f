"""A page's links and what their labels mean. Few matter, so addresses are resolved only on demand."""

import re
from functools import lru_cache
from typing import NamedTuple

from dogdays.discovery.addresses import tidy
from dogdays.discovery.consent import waiting_frames
from dogdays.documents import Document, Link, web_address
from dogdays.lexicon.navigation import Sense, sense_of, split_words

_LONGEST_LABEL = 80
_FORWARD = frozenset({">", "›", "»", "→", "⟩", "❯", "▶", "►", "⇒", "->", ">>", "＞"})
_BACKWARD = frozenset({"<", "‹", "«", "←", "⟨", "❮", "◀", "◄", "⇐", "<-", "<<", "＜"})
_TELLING_SENSE = Sense.NEXT | Sense.BACK | Sense.CALENDAR | Sense.NOTICE
_TELLING = re.compile(
    r"20\d\d|ical|ics|webcal|calendar|kalender\.digital|teamup|page\$|\.(?:pdf|xls|od[st]|csv|doc|jpe?g|png|webp)"
)
_NEXT_CLASS = re.compile(r"(?<![a-z])next(?![a-z])|nextpage|pagenext", re.I)


class LinkLabel(NamedTuple):
    words: tuple[str, ...]
    sense: int
    number: int | None  # "3", "Seite 3"
    tells: bool  # of paging, months, feeds or files


@lru_cache(maxsize=10_000)
def label_of(text: str) -> LinkLabel:
    words = split_words(text)
    sense = sense_of(words)
    if not words:
        sense = Sense.NEXT if text in _FORWARD else Sense.BACK if text in _BACKWARD else 0
    digits = [word for word in words if word.isdecimal() and len(word) < 5]
    numbered = len(digits) == 1 and (len(words) == 1 or (sense & Sense.PAGE and len(words) <= 4))
    tells = bool(digits or sense & _TELLING_SENSE or "ical" in words or "ics" in words)
    return LinkLabel(words, sense, int(digits[0]) if numbered else None, tells)


_LONG = LinkLabel(("…",) * 20, 0, None, False)


class LabelledLink(NamedTuple):
    link: Link
    label: LinkLabel
    base: str

    @property
    def href(self) -> str:
        return self.link.href

    @property
    def url(self) -> str:
        """Empty where it is no web address, or only a place in the same page."""
        address = None if self.href.startswith("#") else web_address(self.href, self.base)
        return tidy(address) if address else ""

    def attribute(self, name: str) -> str:
        return (self.link.attributes.get(name) or "").lower()


@lru_cache(maxsize=10_000)
def _is_telling(href: str) -> bool:
    return bool(_TELLING.search(href.lower()))


def anchors_of(document: Document, every: bool) -> tuple[list[LabelledLink], list[LabelledLink]]:
    """The links that a visitor sees, and the frames and `link` elements.

    Unless `every` one is wanted, those that have neither a telling word nor a telling address are left out.
    """
    shown, unseen, base = [], [], document.base
    waiting = waiting_frames(document) if document.holds(b"<iframe", b"borlabs") else []
    # What such a frame shows until then is a placeholder.
    parked = {link.node.mem_id for link in waiting}
    links = [link for link in document.links if link.node.mem_id not in parked] if parked else document.links
    for link in (*links, *waiting):
        if link.tag not in ("a", "area", "option"):
            title = link.attributes.get("title") or link.attributes.get("name") or ""
            unseen.append(LabelledLink(link, label_of(title[:_LONGEST_LABEL]), base))
            continue
        text = link.text if len(link.text) <= _LONGEST_LABEL else " ".join(link.text.split())
        label = label_of(text) if len(text) <= _LONGEST_LABEL else _LONG
        if not label.words:
            label = _label_of_symbol(link, label)
        if every or label.tells or "rel" in link.attributes or _is_telling(link.href):
            shown.append(LabelledLink(link, label, base))
    return shown, unseen


def _label_of_symbol(link: Link, label: LinkLabel) -> LinkLabel:
    """For an arrow, an icon or a picture."""
    attributes, parent = link.attributes, link.node.parent
    named = attributes.get("aria-label") or attributes.get("title") or attributes.get("alt")
    if not named and (picture := link.node.css_first("img[alt]")):
        named = picture.attributes["alt"]
    spoken = label_of((named or "")[:_LONGEST_LABEL])
    classes = f"{attributes.get('class')} {parent.attrs.get('class') if parent else ''}"
    sense = spoken.sense | label.sense | (Sense.NEXT if _NEXT_CLASS.search(classes) else 0)
    return spoken._replace(sense=sense, tells=spoken.tells or bool(sense))
