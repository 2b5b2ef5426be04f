"""The clock changing, during a night and between nights."""

from datetime import timedelta
from threading import Timer

import pytest

from dogdays.sources.health import Health
from tests.support.faults import asked_twice, calendar

PAUSE = 0.2


@pytest.mark.parametrize("hours", [-30, -1, 1, 30])
def test_a_jump_during_a_night_shortens_no_pause_and_loses_nothing(nights, sites, hours):
    def jump(request):
        nights.clock.shift(timedelta(hours=hours))
        return calendar(0)

    def jump_in_the_pause(request):
        Timer(PAUSE / 2, nights.clock.shift, [timedelta(hours=hours)]).start()
        return calendar(1)

    clubs = [sites({"/": jump}), sites({"/": jump_in_the_pause})]
    for club in clubs:
        nights.add(club.url())
    nights.sync(pause=PAUSE, site_seconds=3)
    assert {path for _, path in asked_twice(clubs)} <= {"/robots.txt"}  # which is good for a day
    assert min(gap for club in clubs for gap in club.gaps()) >= PAUSE

    for number, club in enumerate(clubs):
        club.pages["/"] = calendar(number)
    nights.next(days=4)
    assert len(nights.events()) == 4


def test_setting_it_back_gives_no_second_night(nights, sites):
    club = sites({"/": calendar(0)})
    nights.add(club.url())
    nights.sync()
    for hours in (-1, -24, -24 * 400):
        nights.clock.shift(timedelta(hours=hours))
        assert nights.sync() == []
    assert asked_twice([club]) == []


@pytest.mark.parametrize("etags", [True, False])
def test_a_night_in_a_wrong_year_leaves_no_mark(nights, sites, etags):
    club = sites({"/": calendar(0)}, etags=etags)
    nights.add(club.url())
    nights.sync()
    ids = {each.id for each in nights.events()}
    club.pages["/"] = calendar(0, events=3)
    nights.next(days=3 * 365)
    assert {each.id for each in nights.events()} >= ids

    nights.clock.shift(timedelta(days=-3 * 365))
    assert nights.sync() == []
    (result,) = nights.next()
    assert (result.health, result.found) == (Health.FINE, 3)
    assert {each.id for each in nights.events()} > ids
