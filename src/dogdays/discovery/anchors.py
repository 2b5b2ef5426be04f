"""A page's links with the sense of their wording. Few matter, so addresses are resolved only on demand."""

import re
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from dogdays.discovery.addresses import tidy
from dogdays.documents import Document, web_address
from dogdays.lexicon.navigation import Sense, sense_of, split_words

_LONGEST_LABEL = 80
_FORWARD = frozenset({">", "›", "»", "→", "⟩", "❯", "▶", "►", "⇒", "->", ">>", "＞"})
_BACKWARD = frozenset({"<", "‹", "«", "←", "⟨", "❮", "◀", "◄", "⇐", "<-", "<<", "＜"})
_NEXT_CLASS = re.compile(r"(?<![a-z])next(?![a-z])|nextpage|pagenext", re.I)


class Label(NamedTuple):
    words: tuple[str, ...]
    sense: int
    number: int | None  # "3", "Seite 3"


@lru_cache(maxsize=10_000)
def label_of(text: str) -> Label:
    words = split_words(text)
    sense = sense_of(words)
    if not words:
        sense = Sense.NEXT if text in _FORWARD else Sense.BACK if text in _BACKWARD else 0
    digits = [word for word in words if word.isdecimal() and len(word) < 5]
    numbered = len(digits) == 1 and (len(words) == 1 or (sense & Sense.PAGE and len(words) <= 4))
    return Label(words, sense, int(digits[0]) if numbered else None)


_LONG = Label(("…",) * 20, 0, None)


class Anchor(NamedTuple):
    href: str
    label: Label
    node: LexborNode
    base: str

    @property
    def url(self) -> str:
        """Empty where it is no web address, or only a place in the same page."""
        address = None if self.href.startswith("#") else web_address(self.href, self.base)
        return tidy(address) if address else ""

    def attribute(self, name: str) -> str:
        return (self.node.attrs.get(name) or "").lower()


def anchors_of(document: Document) -> list[Anchor]:
    """Links, and the entries of menus that hold addresses."""
    anchors, base = [], document.base
    for node in document.tree.css("a[href], area[href], option[value*='/'], option[value*='?']"):
        attributes = node.attributes
        href = attributes.get("href") or attributes.get("value")
        if href:
            anchors.append(Anchor(href.strip(), _label(node, attributes), node, base))
    return anchors


def _label(node: LexborNode, attributes: dict[str, str | None]) -> Label:
    text = node.text(separator=" ").strip()
    if len(text) > _LONGEST_LABEL and len(text := " ".join(text.split())) > _LONGEST_LABEL:
        return _LONG
    label = label_of(text)
    if label.words:
        return label
    picture = node.css_first("img[alt]")
    named = attributes.get("aria-label") or attributes.get("title") or attributes.get("alt")
    if named := named or (picture.attributes["alt"] if picture else None):
        spoken = label_of(named[:_LONGEST_LABEL])
        label = spoken._replace(sense=spoken.sense | label.sense)
    around = (node.parent.attrs.get("class") if node.parent else None) or ""
    if _NEXT_CLASS.search(f"{attributes.get('class')} {around}"):
        return label._replace(sense=label.sense | Sense.NEXT)
    return label


def elements_of(document: Document, selector: str, *names: str) -> list[Anchor]:
    """Frames and `link` elements, whose address is in the first of the attributes `names` that has one."""
    found = []
    for node in document.tree.css(selector):
        attributes = node.attributes
        addresses = (attributes.get(name) or "" for name in names)
        if href := next(
            (text for text in addresses if text and not text.startswith(("about:", "data:"))), ""
        ):
            title = attributes.get("title") or attributes.get("name") or ""
            found.append(Anchor(href.strip(), label_of(title[:_LONGEST_LABEL]), node, document.base))
    return found
