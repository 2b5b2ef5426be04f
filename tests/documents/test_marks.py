import pytest

from dogdays.documents import Document
from dogdays.documents.marks import marks_in


def test_marks_come_in_the_order_of_the_text():
    assert marks_in(b"<table></table><table", b"</table", b"<table") == [(1, 0, 6), (0, 7, 14), (1, 15, 21)]


@pytest.mark.parametrize("charset", ["utf-8", "utf-16", "cp1252"])
def test_a_document_holds_a_mark_in_any_charset(charset):
    document = Document("<p>Prüfung <b>startDate</b>".encode(charset))
    assert (document.holds(b"itemprop", b"startDate"), document.holds(b"itemprop")) == (True, False)
