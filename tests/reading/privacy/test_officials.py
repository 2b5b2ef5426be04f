"""Persons inside the data of an event stay out of it. All of them are invented."""

import json

import pytest

from tests.support.readings import published, reading_of


def events_with(key, official):
    rows = [
        {"date": day, "b": title, key: official}
        for day, title in (("2027-03-13", "Ostercup"), ("2027-06-12", "Sommercup"))
    ]
    return published(reading_of(json.dumps(rows)))


@pytest.mark.parametrize(
    ("key", "official"),
    [
        ("obmann", {"name": "Ysolde Zwirnagel", "phone": "0171 5550123"}),
        ("x", {"name": "Zwirnagel", "email": "yz@post.example"}),
        ("headJudge", {"name": "Zwirnagel"}),
        ("headJudge", "Zwirnagel"),
        ("crew", {"name": "Zwirnagel"}),
    ],
)
def test_an_official_is_no_title(key, official):
    assert events_with(key, official) == ["2027-03-13 Ostercup", "2027-06-12 Sommercup"]


def test_the_events_name_is_the_one_least_deep_inside_it():
    rows = [
        {"date": day, "crew": {"ring": {"name": "Zwirnagel"}}, "x": {"name": title}}
        for day, title in (("2027-03-13", "Ostercup"), ("2027-06-12", "Sommercup"))
    ]
    assert published(reading_of(json.dumps(rows))) == ["2027-03-13 Ostercup", "2027-06-12 Sommercup"]
