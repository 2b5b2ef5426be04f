from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection

from dogdays.sources.models import Run, Site, Source
from dogdays.web.console.digest import send_due_mail
from dogdays.web.console.inbox.aside import put_aside
from dogdays.web.console.inbox.troubles import troubles
from dogdays.web.console.models import Mailing
from tests.support.console import held, make_staff, source

pytestmark = pytest.mark.django_db
MONDAY = datetime(2031, 3, 3, tzinfo=UTC)
DIGEST, SUMMARY = "[dogdays] Something needs your attention", "[dogdays] The week in figures"


def chores(days, start=MONDAY):
    """Every half hour, with a sync each night. Returns when which mail went out."""
    sent = []
    for now in (start + timedelta(minutes=30 * step) for step in range(48 * days)):
        Site.objects.update(claimed_at=now)
        sent += [(f"{now:%a %H:%M}", subject) for subject in send_due_mail(now)]
    return sent


def test_a_calm_installation_writes_once_a_week_in_its_own_morning(mailbox):
    source()
    assert chores(8) == [("Mon 06:00", SUMMARY)] * 2
    assert mailbox.last().to == "data@calendar.example"
    assert "Nothing needs your attention" in mailbox.last().text


def test_the_digest_comes_each_morning_until_all_is_decided_or_put_aside(mailbox):
    make_staff(email="kim@calendar.example"), make_staff("alex")
    held(name="HSV Fuldaaue"), held()
    assert chores(2) == [("Mon 06:00", DIGEST), ("Mon 06:00", SUMMARY), ("Tue 06:00", DIGEST)]
    digest = mailbox.last("kim@calendar.example")
    assert "Terms to review: 2, in 1 group" in digest.text
    assert (digest.paths, "Fuldaaue" in digest.text) == (["/staff/inbox/terms/"], False)
    put_aside(troubles())
    assert chores(1, MONDAY + timedelta(days=2)) == []


def test_nights_that_do_not_run_or_finish_need_attention(mailbox):
    source()
    Source.objects.update(added_at=MONDAY - timedelta(days=9))
    Site.objects.update(claimed_at=MONDAY - timedelta(days=2))
    Run.objects.create(started_at=MONDAY - timedelta(hours=9))
    assert send_due_mail(MONDAY + timedelta(hours=9)) == [DIGEST, SUMMARY]
    assert "No sync has run since 2031-03-01" in mailbox.messages[0].text
    assert "1 sync did not finish" in mailbox.messages[0].text


def test_a_failed_mail_is_tried_again_and_a_missed_monday_made_up(mailbox):
    wednesday = MONDAY + timedelta(days=2, hours=15)
    mailbox.failing = True
    with pytest.raises(OSError, match="took no mail"):
        send_due_mail(wednesday)
    mailbox.failing = False
    assert [send_due_mail(wednesday), send_due_mail(wednesday)] == [[SUMMARY], []]


def test_the_claim_of_a_dead_sender_lapses(mailbox):
    now = MONDAY + timedelta(hours=8)
    Mailing.objects.create(name="summary 2031-W10", claimed_at=now)
    assert [send_due_mail(now), send_due_mail(now + timedelta(minutes=30))] == [[], [SUMMARY]]


def test_without_a_mail_server_nothing_is_used_up():
    assert send_due_mail(MONDAY + timedelta(hours=8)) == []
    assert not Mailing.objects.exists()


def test_callers_at_once_send_each_mail_once(transactional_db, mailbox):
    def call(_):
        try:
            return send_due_mail(MONDAY + timedelta(hours=8))
        finally:
            connection.close()

    held()
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(call, range(6)))
    assert sorted(mail.subject for mail in mailbox.messages) == [DIGEST, SUMMARY]
