"""A fetched or uploaded file, parsed only as far as it is asked."""

import re
from enum import StrEnum
from functools import cached_property
from itertools import accumulate

from selectolax.lexbor import LexborHTMLParser

from dogdays.documents.charsets import as_declared, decoded
from dogdays.documents.links import Link, links_of, web_address
from dogdays.documents.marks import holds

LARGEST_BODY = 20_000_000
MOST_ROWS = 50_000  # of a sheet, table or list
MOST_ELEMENTS = 600_000  # each takes the parser up to 500 bytes
DEEPEST_NESTING = 10_000  # the parser's time grows with the square of the depth


class UnreadableError(Exception):
    """The whole document is refused. The message names the cause and quotes no person."""


class TooLargeError(UnreadableError):
    """The document is past a limit, which the message names."""


class NeedsOcrError(UnreadableError):
    """It could be read if text recognition were installed."""


class Format(StrEnum):
    HTML = "html"
    ICAL = "ical"
    JSON = "json"
    CSV = "csv"
    WORKBOOK = "workbook"
    WORD = "word"  # DOCX or ODT
    PDF = "pdf"
    PICTURE = "picture"
    XML = "xml"
    TEXT = "text"


_MARKUP = re.compile(r"<(?:!doctype html|html|head|body|div|table|p|ul|h[1-6]|script|meta)[\s>]", re.I)
_CALENDAR = re.compile(r"BEGIN:V(?:CALENDAR|EVENT)", re.I)
_JSON = re.compile(r'\{|\[\s*+[\[\]{"]')
_PICTURE = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|....ftypavif", re.S)
# A file that is embedded in another comes after the name of the outer one's folder.
_OFFICE_PART = re.compile(
    rb"PK\x03\x04.{26}(word|xl)/|application/vnd\.oasis\.opendocument\.(text|spreadsheet)", re.S
)

# Not the tags that have no end, or whose end may be left out.
_NESTING_TAG = re.compile(
    r"<(/?)(?!(?:p|li|d[td]|t[rdh]|tbody|option|br|hr|wbr|img|input|meta|link|source|area|col|path|use|font|b|i|a)\b)[a-z]",
    re.I,
)


def _nesting_of(text: str) -> int:
    steps = (-1 if slash else 1 for slash in _NESTING_TAG.findall(text))
    return max(accumulate(steps, lambda depth, step: max(depth + step, 0)), default=0)


def _office_format(body: bytes) -> Format:
    if body.startswith(b"PK"):
        part = _OFFICE_PART.search(body)
        return Format.WORD if part and (part[1] or part[2]) in (b"word", b"text") else Format.WORKBOOK
    is_word = "WordDocument".encode("utf-16-le") in body and "Workbook".encode("utf-16-le") not in body
    return Format.WORD if is_word else Format.WORKBOOK


class Document:
    """`url` is the address it came from; `name` is a file's own name."""

    def __init__(self, body: bytes, url: str = "", content_type: str = "", name: str = "") -> None:
        if len(body) > LARGEST_BODY:
            raise TooLargeError(f"The file is larger than the limit of {LARGEST_BODY // 1_000_000} MB.")
        self.body, self.url, self.content_type, self.name = body, url, content_type, name

    @cached_property
    def format(self) -> Format:
        """Told from the content, since servers and file names often mislabel it."""
        if self.body.startswith(b"%PDF-"):
            return Format.PDF
        if self.body.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            return _office_format(self.body)
        if _PICTURE.match(self.body):
            return Format.PICTURE
        head = as_declared(self.body[:8192], self.content_type, self.url)[1].lstrip("\ufeff \t\r\n")
        # A server's warnings may stand before the feed.
        if _CALENDAR.match(head) or ("\nBEGIN:VCALENDAR" in head and not _MARKUP.search(head)):
            return Format.ICAL
        if _JSON.match(head):
            return Format.JSON
        if head.startswith("<"):
            return Format.XML if head.startswith("<?xml") and not _MARKUP.search(head) else Format.HTML
        path = (self.name or self.url.partition("?")[0]).lower()
        if path.endswith((".csv", ".tsv")) or "csv" in self.content_type:
            return Format.CSV
        return Format.HTML if _MARKUP.search(head) else Format.TEXT

    @cached_property
    def text(self) -> str:
        return decoded(self.body, self.content_type, self.url, self.format in (Format.HTML, Format.XML))

    @cached_property
    def _utf8(self) -> bytes:
        return self.text.encode(errors="ignore")

    def holds(self, *marks: bytes) -> bool:
        """Whether its text has any of them."""
        return holds(self._utf8, *marks)

    @cached_property
    def tree(self) -> LexborHTMLParser:
        """Shared by all who look at this page, so nobody may change it."""
        tags = self._utf8.count(b"<") if len(self._utf8) > DEEPEST_NESTING else 0
        if tags > MOST_ELEMENTS and tags - self.text.count("</") > MOST_ELEMENTS:
            raise TooLargeError(f"The page has more than the limit of {MOST_ELEMENTS:,} elements: split it.")
        if tags > DEEPEST_NESTING and _nesting_of(self.text) > DEEPEST_NESTING:
            raise UnreadableError(
                f"The page's elements are nested deeper than the limit of {DEEPEST_NESTING:,}."
            )
        return LexborHTMLParser(self._utf8)

    @cached_property
    def base(self) -> str:
        """The address that relative links start from."""
        node = self.tree.css_first("base[href]") if self.format is Format.HTML else None
        return (web_address(node.attributes["href"], self.url) if node else None) or self.url

    @cached_property
    def links(self) -> list[Link]:
        return links_of(self.tree) if self.format is Format.HTML else []
