from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

from django.db import connections

from dogdays.sources.claims import claim, due_sites
from dogdays.sources.turns import end_turns, take_turns

NOW = datetime(2027, 3, 1, 3, 30, tzinfo=UTC)


def at_once(work, times=6):
    def run(_):
        try:
            return work()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(times) as pool:
        return list(pool.map(run, range(times)))


def test_of_many_claims_at_once_each_site_is_won_once(nights):
    names = [nights.add(f"https://club{n}.example/").site.name for n in range(20)]
    won = [name for claims in at_once(lambda: claim(names, NOW)) for name, _ in claims.values()]
    assert sorted(won) == sorted(names)
    assert due_sites(NOW + timedelta(hours=11)) == []
    assert len(due_sites(NOW + timedelta(hours=24))) == 20


def test_the_schedule_follows_each_sites_own_zone(nights):
    nights.add("https://verein.example/", country="DE")
    nights.add("https://kurabu.example/", country="JP")
    assert due_sites(NOW, scheduled=True) == ["verein.example"]
    assert due_sites(NOW + timedelta(hours=16), scheduled=True) == ["kurabu.example"]


def test_a_claim_made_on_a_clock_years_ahead_costs_one_night(nights):
    nights.add("https://club.example/")
    claim(["club.example"], NOW + timedelta(days=3000))
    assert due_sites(NOW) == []
    assert due_sites(NOW + timedelta(days=1)) == ["club.example"]


def test_one_turn_at_a_time_and_the_pause_holds_for_everyone(transactional_db):
    turns = at_once(lambda: take_turns(["shared.example"], 100.0, 60)["shared.example"])
    assert sum(granted for granted, *_ in turns) == 1
    end_turns([("shared.example", 105.0, 0)])
    assert take_turns(["shared.example"], 104.0, 60) == {"shared.example": (False, 105.0, 0)}
    assert take_turns(["shared.example"], 105.0, 60)["shared.example"][0]


def test_a_turn_that_is_never_ended_lapses(transactional_db):
    take_turns(["club.example"], 100.0, 60)
    assert not take_turns(["club.example"], 159.0, 60)["club.example"][0]
    assert take_turns(["club.example"], 160.0, 60)["club.example"][0]


def test_retry_after_is_never_shortened(transactional_db):
    take_turns(["club.example"], 100.0, 60)
    end_turns([("club.example", 101.0, 9000.0)])
    end_turns([("club.example", 102.0, 0)])
    assert take_turns(["club.example"], 8000.0, 60) == {"club.example": (False, 102.0, 9000.0)}
