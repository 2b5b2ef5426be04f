from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from dogdays.sources.health import rest_after
from dogdays.sources.nights import in_window, next_due

ZONES = st.sampled_from(
    ["Europe/Berlin", "America/Los_Angeles", "Australia/Lord_Howe", "Asia/Kathmandu", "UTC"]
)
MOMENTS = st.datetimes(datetime(2026, 1, 1), datetime(2030, 1, 1), timezones=st.just(UTC))


def night_of(moment, zone):
    local = moment.astimezone(ZoneInfo(zone))
    return local.date() - timedelta(days=local.hour < 12)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(MOMENTS, ZONES)
def test_the_next_claim_falls_in_another_night_and_twelve_hours_later(claimed, zone):
    due = next_due(claimed, zone)
    assert night_of(due, zone) > night_of(claimed, zone)
    assert timedelta(hours=12) <= due - claimed <= timedelta(hours=25)


def test_a_sync_just_before_noon_waits_twelve_hours():
    claimed = datetime(2027, 3, 1, 11, 59, tzinfo=ZoneInfo("Europe/Berlin"))
    assert next_due(claimed, "Europe/Berlin") == claimed + timedelta(hours=12)


def test_every_site_starts_between_one_and_five_also_when_the_clocks_change():
    zone = ZoneInfo("Europe/Berlin")
    for day in (datetime(2027, 3, 27, 12, tzinfo=UTC), datetime(2027, 10, 30, 12, tzinfo=UTC)):
        moments = [day + timedelta(minutes=10 * n) for n in range(144)]
        starts = set()
        for site in (f"club{n}.example" for n in range(40)):
            open_at = [moment for moment in moments if in_window(site, zone.key, moment)]
            assert open_at
            assert all(1 <= moment.astimezone(zone).hour < 5 for moment in open_at)
            starts.add(open_at[0])
        assert len(starts) > 5


def test_failing_sources_rest_longer_but_under_a_week():
    rests = [rest_after(failures) for failures in range(40)]
    assert rests[2] == timedelta() < rests[3]
    assert rests == sorted(rests)
    assert rests[-1] < timedelta(days=7)
