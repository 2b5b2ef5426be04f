from datetime import date

import pytest

from dogdays.sync.fingerprint import steady_digest

MONDAY, TUESDAY = date(2027, 3, 1), date(2027, 3, 2)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (b"UID:1\nDTSTAMP:20270301T020304Z\nSUMMARY:A", b"UID:1\nDTSTAMP:20270302T031000Z\nSUMMARY:A"),
        (b"<p>A</p><!-- made in 0.31 s -->", b"<p>A</p><!-- made in 0.52 s -->"),
        (b"Stand: 01.03.2027, 2:17 Uhr", b"Stand: 02.03.2027, 3:41 Uhr"),
        (b'"generated": "2027-03-01T02:00:07.1Z"', b'"generated": "2027-03-02T03:15:59.25Z"'),
        (b"Mon, 01 Mar 2027 02:00:07 GMT", b"Tue, 02 Mar 2027 04:01:00 GMT"),
        (b'<script nonce="abc123">', b'<script nonce="xyz789">'),
    ],
)
def test_timestamps_make_no_difference(first, second):
    assert steady_digest(first, MONDAY) == steady_digest(second, TUESDAY)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (b"Turnier 02.03.2027 10:00", b"Turnier 02.03.2027 11:30"),
        (b"Turnier 01.03.2027", b"Turnier 02.03.2027"),
        (b"Turnier 2027-05-01T09:07:11", b"Turnier 2027-05-02T09:07:11"),
        (b"01.03.2027 2:17 offen", b"02.03.2027 3:41 abgesagt"),
    ],
)
def test_events_do(first, second):
    assert steady_digest(first, MONDAY) != steady_digest(second, TUESDAY)
