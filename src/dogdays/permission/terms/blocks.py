"""A legal text as headings, list items and paragraphs, whatever it was written in."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from dogdays.documents import Document, Format, UnreadableError

LONGEST_TEXT = 1_000_000  # characters

_BREAK = "\ue000"  # marks where markup ends a line, since line breaks in its source mean nothing
_PARAGRAPHS = (
    "p, div, section, article, main, td, th, dt, dd, blockquote, summary, ul, ol, nav, header, footer"
)
_MARKDOWN_LINK = re.compile(r"\]\([^()\s]*\)|https?://\S+")
_DECORATION = str.maketrans("", "", "\\*_[]\u00ad\u200b\ufeff\ufffe\x02")
_UNDERLINE = re.compile(r"[-=]{3,}")
_MARKER = re.compile(
    r"(?:[-–—•·▪■●○◦‣>・]|[*+o] |\(?(?:\d{1,2}(?:\.\d{1,2}){0,3}|[a-zA-Z]|[ivxlIVXL]{1,6})[.)]+ |\(\w{1,4}\)"
    r"|\d{1,2}(?:\.\d{1,2}){1,3} ) ?"
)
_FULL_LINE = 60  # a line this long that ends in no stop was probably wrapped
_STOPS = tuple(".:;!?。：")


class Kind(Enum):
    HEADING = auto()
    ITEM = auto()
    PARAGRAPH = auto()


class Block(NamedTuple):
    kind: Kind
    text: str


def text_of(document: Document) -> tuple[str, str]:
    """All text in the manner of Markdown, and the part of it that is no menu. Raises UnreadableError."""
    if document.format is Format.WORKBOOK:
        raise UnreadableError("The file is an office document, which we cannot scan.")
    if document.format is Format.PDF:
        text = prose = _pdf_text(document.body)
    elif document.format in (Format.HTML, Format.XML):
        text, prose = _html_text(document.text)
    else:
        text = prose = document.text
    if len(text) > LONGEST_TEXT:
        raise UnreadableError(f"The text is longer than the limit of {LONGEST_TEXT:,} characters.")
    return text, prose


def _pdf_text(body: bytes) -> str:
    from dogdays.documents.pdf import pages_of  # loads PDFium

    pieces = []
    for page in pages_of(body):
        line = None
        for word in page.words:
            same_line = line is not None and abs(word.bottom - line) < abs(word.bottom - word.top) / 2
            pieces += [" " if same_line else "\n", word.text]
            line = word.bottom
    return "".join(pieces)


def _html_text(markup: str) -> tuple[str, str]:
    tree = LexborHTMLParser(markup)  # our own, because we change it
    tree.strip_tags(["head", "script", "style", "noscript", "template", "svg", "select"])
    for selector, mark in ((_PARAGRAPHS, ""), ("li", "- "), ("h1, h2, h3, h4, h5, h6", "# ")):
        for node in tree.css(selector):
            node.insert_before(_BREAK * 2 + mark)
            node.insert_after(_BREAK * 2)
    for node in tree.css("br"):
        node.insert_before(_BREAK)
    text = " ".join((tree.text() or "").split()).replace(_BREAK, "\n")
    tree.strip_tags(["nav", "header", "footer", "a", "button", "h1"])
    return text, " ".join((tree.text() or "").replace(_BREAK, " ").split())


def blocks_of(text: str) -> list[Block]:
    """Lines that were only wrapped are joined again."""
    found: list[tuple[Kind, list[str]]] = []
    for kind, line, after_gap in _lines(text):
        if found and _UNDERLINE.fullmatch(line):
            found[-1] = (found[-1][0] if after_gap else Kind.HEADING, found[-1][1])
        elif found and kind is Kind.PARAGRAPH and _continues(*found[-1], line):
            lines = found[-1][1]
            if lines[-1].endswith("-") and line[0].islower() and not line.startswith(("und ", "oder ")):
                lines[-1] = lines[-1][:-1]
                lines.append(line)
            else:
                lines.append(" " + line)
        else:
            found.append((kind, [line]))
    return [Block(kind, "".join(lines)) for kind, lines in found]


def _continues(kind: Kind, lines: list[str], line: str) -> bool:
    if kind is Kind.HEADING or lines[-1].endswith(_STOPS):
        return False
    return line[0].islower() or lines[-1].endswith((",", "-")) or len(lines[-1]) >= _FULL_LINE


def _lines(text: str) -> Iterator[tuple[Kind, str, bool]]:
    kind, after_gap, after_stop = Kind.PARAGRAPH, False, False
    for written in text.splitlines():
        line = " ".join(_MARKDOWN_LINK.sub("", written).replace("\\", "").split())
        if line.startswith("#") or (line.startswith("**") and line.find("**", 2) == len(line) - 2):
            kind, line = Kind.HEADING, line.lstrip("# ")
        elif not _UNDERLINE.fullmatch(line) and (marker := _MARKER.match(line + " ")):
            kind, line = Kind.ITEM, line[marker.end() :]
        elif written.startswith(("  ", "\t")) and line and (after_gap or after_stop):
            kind = Kind.ITEM
        if line := line.translate(_DECORATION).strip():
            yield kind, line, after_gap
            kind, after_gap, after_stop = Kind.PARAGRAPH, False, line.endswith(_STOPS)
        else:  # a marker alone on its line belongs to the text that follows
            after_gap = True
