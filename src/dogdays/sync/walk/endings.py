"""Whether a document reaches its end. HTTP often cannot tell: a script that dies has already sent its 200.

A feed or JSON that is cut off is no valid file, and its reader refuses it.
"""

import csv
import re

from dogdays.documents import Document, Format
from dogdays.documents.marks import holds, marks_in
from dogdays.sync.walk.model import Ending

_TAIL = 16_000  # room for a stack trace, or for an error page that is added to the real one
_CRASH = re.compile(
    rb"(?:Fatal|Parse) [Ee]rror(?:</\w+>)?\s*[:<]|Uncaught (?:\w+\\)*\w*(?:Exception|Error)\b"
    rb"|<body id=\"error-page\"|class=\"wp-die-message\"|There has been a critical error|SQLSTATE\["
    rb"|Traceback \(most recent call last\)|Server Error in '|Microsoft (?:OLE DB Provider|VBScript runtime)"
    rb"|java\.lang\.\w+(?:Exception|Error)\b|Oops, an error occurred!|500 Internal Server Error"
)
# Each message above holds one of these, and they are much quicker to look for.
_IN_EVERY_CRASH = (b"rror", b"Exception", b"wp-die", b"SQLSTATE", b"Traceback", b"Microsoft")
_UNSEEN = re.compile(rb"<script\b(?:[^<]++|<(?!/?script))*+</script|<!--(?:[^-]++|-(?!->))*+-->")
_CONTAINERS = (b"div", b"ul", b"ol", b"dl", b"section", b"article", b"script", b"pre", b"a")
_OPENING = re.compile(rb"<(%b)[\s>]" % b"|".join(_CONTAINERS))
_ROW = re.compile(rb"<(/?)(?:tr|li)[\s>]")


def ending_of(document: Document, framed: bool) -> Ending:
    """`framed`: the server said where its answer ends."""
    if document.format is Format.HTML:
        return _of_page(document.body)
    if document.format is Format.PDF:
        return Ending.CLOSED if b"%%EOF" in document.body[-_TAIL:] else Ending.INSIDE
    if document.format in (Format.CSV, Format.TEXT):
        return _of_lines(document, framed)
    return Ending.CLOSED


def _crash_in(body: bytes) -> int | None:
    """Where a server's error message begins, if the document ends in one."""
    start = max(0, len(body) - _TAIL)
    if not holds(body[start:], *_IN_EVERY_CRASH) or not _CRASH.search(body, start):
        return None
    crash = _CRASH.search(_UNSEEN.sub(lambda unseen: b" " * len(unseen[0]), body), start)
    return crash.start() if crash else None


def _of_page(body: bytes) -> Ending:
    crash = _crash_in(body)
    page = body[:crash].lower()
    opens_table = [number for number, _, _ in marks_in(page, b"</table", b"<table")]
    in_table = 2 * sum(opens_table) > len(opens_table)
    if crash is None and holds(page[-_TAIL:], b"</html", b"</body"):
        return Ending.INSIDE if in_table and opens_table[-1] else Ending.CLOSED
    if not in_table and _is_past_its_content(page):
        return Ending.CLOSED
    if crash is not None or in_table or page.rfind(b"<") > page.rfind(b">"):
        return Ending.BROKEN
    opened = _OPENING.findall(page)
    unclosed = any(opened.count(name) > page.count(b"</%b>" % name) for name in _CONTAINERS)
    return Ending.INSIDE if unclosed else Ending.OPEN


def _is_past_its_content(page: bytes) -> bool:
    """An article's or a card's own footer does not show that."""
    if holds(page, b"</main", b"</html"):
        return True
    return page.count(b"<footer") == 1 and page.rfind(b"<article") <= page.rfind(b"</article") < page.find(
        b"<footer"
    )


def _of_lines(document: Document, framed: bool) -> Ending:
    if _crash_in(document.body) is not None:
        return Ending.BROKEN
    text = document.text
    if text.endswith(("\n", "\r")) or not text:
        return Ending.CLOSED
    if document.format is Format.CSV and _last_row_is_short(text):
        return Ending.INSIDE
    return Ending.CLOSED if framed else Ending.OPEN


def _last_row_is_short(text: str) -> bool:
    *_, before, last = ["", *text[-_TAIL:].splitlines()]
    delimiter = max(";,\t|", key=before.count)
    cells_before, cells = (len(next(csv.reader([line], delimiter=delimiter), [])) for line in (before, last))
    return cells < cells_before or last.count('"') % 2 > before.count('"') % 2


def whole_rows(document: Document) -> tuple[Document, bool]:
    """A document that is cut off, without its error message and its unfinished row.

    Also whether it now ends with a whole entry. Of cards and running text, nobody can tell.
    """
    if document.format is Format.PDF:
        return document, False
    body = document.body[: _crash_in(document.body)]
    if document.format is not Format.HTML:
        end, whole = max(body.rfind(b"\n"), body.rfind(b"\r")) + 1, document.format is Format.CSV
    else:
        page = body.lower()
        in_list = any(page.rfind(b"<" + name) > page.rfind(b"</" + name) for name in (b"table", b"ul", b"ol"))
        last = list(_ROW.finditer(page))[-1:] if in_list else []
        end, whole = (last[0].start() if last else len(body)), bool(last)
    return Document(body[:end], document.url, document.content_type), whole
