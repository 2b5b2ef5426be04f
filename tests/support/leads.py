"""The leads of a small page."""

from datetime import date

from dogdays.discovery.leads import leads_of
from dogdays.documents import Document
from dogdays.events import Listing
from dogdays.reading.model import Context, Reading

SITE = "https://club.example"
TODAY = date(2027, 1, 10)
ONE = [Listing("Turnier", date(2027, 3, 13), url=f"{SITE}/termine/17")]


def leads(body, at="/termine/", listings=ONE, recipe=None):
    text = body if body.startswith(("{", "<?xml", "BEGIN")) else f"<!doctype html><body>{body}"
    document = Document(text.encode(), at if at.startswith("http") else SITE + at, "text/html; charset=utf-8")
    return leads_of(document, Reading(listings, language="de"), Context(TODAY, recipe=recipe))


def a(href, text="", more=""):
    return f'<a href="{href}" {more}>{text}</a>'
