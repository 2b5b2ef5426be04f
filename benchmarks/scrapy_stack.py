"""What a user would assemble instead: Scrapy with extruct, icalendar and SQLite.

python benchmarks/scrapy_stack.py ADDRESSES.txt EVENTS.sqlite3
"""

import sqlite3
import sys
from pathlib import Path

import extruct
import icalendar
import scrapy
from scrapy.crawler import CrawlerProcess

SETTINGS = {
    "ROBOTSTXT_OBEY": True,
    "DOWNLOAD_DELAY": 1,
    "RANDOMIZE_DOWNLOAD_DELAY": False,
    "CONCURRENT_REQUESTS": 256,
    "CONCURRENT_REQUESTS_PER_DOMAIN": 1,
    "COOKIES_ENABLED": False,
    "TELNETCONSOLE_ENABLED": False,
    "LOG_LEVEL": "ERROR",
}


def from_feed(response):
    for event in icalendar.Calendar.from_ical(response.body).walk("VEVENT"):
        yield str(event["SUMMARY"]), event["DTSTART"].dt.isoformat(), str(event.get("LOCATION", "")), ""


def from_page(response):
    found = extruct.extract(response.text, response.url, syntaxes=["json-ld", "microdata"], uniform=True)
    for event in found["json-ld"] + found["microdata"]:
        if event.get("@type") == "Event":
            town = event["location"]["address"]["addressLocality"]
            yield event["name"], event["startDate"], town, event["organizer"]["name"]


class Calendars(scrapy.Spider):
    name = "calendars"

    def parse(self, response):
        is_feed = b"calendar" in response.headers.get("Content-Type", b"")
        rows = [(response.url, *row) for row in (from_feed if is_feed else from_page)(response)]
        self.database.executemany("INSERT OR REPLACE INTO event VALUES (?, ?, ?, ?, ?)", rows)
        if not is_feed:
            yield from response.follow_all(css="a[rel=next]")


def main(addresses, file):
    database = sqlite3.connect(file)
    database.execute(
        "CREATE TABLE IF NOT EXISTS event (url, title, start, place, club, UNIQUE (url, title, start))"
    )
    process = CrawlerProcess(SETTINGS)
    process.crawl(Calendars, start_urls=Path(addresses).read_text().split(), database=database)
    process.start()
    database.commit()


if __name__ == "__main__":
    main(*sys.argv[1:])
