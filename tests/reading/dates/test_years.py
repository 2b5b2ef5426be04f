from datetime import date

from dogdays.reading.dates import Period, grammar, resolve_all, resolve_before


def days(texts, today, period=None):
    dates = grammar("de", "DE")
    found = [((dates.find(text) or dates.days(text))[0], period) for text in texts]
    return [when and str(when.start) for when in resolve_all(found, today)]


def test_a_list_runs_over_new_year():
    assert days(["3.12.", "17.1."], date(2023, 12, 29)) == ["2023-12-03", "2024-01-17"]


def test_a_years_list_stays_in_one_year_while_half_of_it_is_past():
    found = days([f"10.{month}." for month in range(1, 13)], date(2027, 9, 1))
    assert {day[:4] for day in found} == {"2027"}


def test_weekdays_give_away_a_page_that_was_left_standing():
    assert days(["Sa 15.3.", "So 13.4."], date(2027, 1, 2)) == ["2025-03-15", "2025-04-13"]


def test_one_wrong_weekday_does_not_move_its_date():
    assert days(["Sa 13.3.", "Sa 11.4.", "So 9.5."], date(2027, 1, 2))[1] == "2027-04-11"


def test_weekdays_overrule_a_heading_with_last_years_number():
    assert days(["Sa 13.3.", "So 11.4."], date(2027, 1, 2), Period(2026)) == ["2027-03-13", "2027-04-11"]


def test_a_years_list_may_run_on_into_january():
    found = days(["3.10.", "5.12.", "17.1."], date(2026, 5, 1), Period(2026))
    assert found == ["2026-10-03", "2026-12-05", "2027-01-17"]


def test_a_second_section_starts_the_same_year_again():
    found = days(["6.2.", "5.6.", "4.12.", "16.1.", "8.5.", "6.11."], date(2027, 1, 2), Period(2027))
    assert {day[:4] for day in found} == {"2027"}


def test_a_season_is_split_at_new_year():
    assert days(["3.10.", "7.2."], date(2020, 1, 1), Period(2026, None, 2027)) == ["2026-10-03", "2027-02-07"]


def test_a_list_with_the_latest_first():
    found = days(["20.2.", "17.1.", "3.12.", "1.11."], date(2027, 1, 2))
    assert found == ["2027-02-20", "2027-01-17", "2026-12-03", "2026-11-01"]


def test_a_dated_neighbour_lends_its_year():
    assert days(["6.3.2019", "13.4."], date(2027, 1, 2)) == ["2019-03-06", "2019-04-13"]


def test_bare_days_need_a_month():
    assert days(["13."], date(2027, 1, 2), Period(2027, 3)) == ["2027-03-13"]
    assert days(["13."], date(2027, 1, 2), Period(2027)) == [None]
    assert days(["31."], date(2027, 1, 2), Period(2027, 2)) == [None]


def test_a_deadline_may_fall_in_the_year_before():
    [deadline] = grammar("de").find("20.12.")
    assert resolve_before(deadline, date(2027, 1, 16)).start == date(2026, 12, 20)


def test_a_long_step_back_starts_a_new_section_rather_than_a_new_year():
    found = days(["6.2.", "8.5.", "4.9.", "10.4.", "12.6."], date(2027, 1, 2))
    assert {day[:4] for day in found} == {"2027"}


def test_no_day_without_a_year_is_put_well_over_a_year_ahead():
    found = days(["4.9.", "6.11.", "15.1.", "12.3.", "7.5."], date(2027, 2, 20))
    assert found == ["2026-09-04", "2026-11-06", "2027-01-15", "2027-03-12", "2027-05-07"]


def test_weekdays_may_put_a_day_well_over_a_year_ahead():
    assert days(["Sa 6.11.", "Sa 11.3.", "Sa 6.5."], date(2027, 1, 2))[-1] == "2028-05-06"
