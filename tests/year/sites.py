"""The web sites: what each shows of the truth, what befalls it, and how it answers a request."""

from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from email.utils import format_datetime
from zlib import crc32

from django.utils.text import slugify

from dogdays.fetching.outcome import NO_CONNECTION, Cause, Refused, Response
from tests.year import layouts
from tests.year.wording import ENGLISH, GERMAN

TYPOS = 0.06  # of the rows that are written or edited
# How often a year each befalls a site.
OUTAGES = {"error": 2, "no answer": 1, "maintenance": 0.5, "cut off": 0.5, "not found": 0.2, "forbidden": 0.2}
OUTAGE_NIGHTS = (1, 1, 1, 1, 1, 1, 2, 2, 4, 9)
UPHEAVALS = {"redesign": 0.25, "move": 0.15, "abandon": 0.1}
_TYPES = {"pdf": "application/pdf", "ics": "text/calendar; charset=utf-8"}
_MAINTENANCE = b"<!doctype html><html><title>Maintenance</title><body><h1>Back soon</h1></body></html>"
_CASINO = ("Poker Night", "Jackpot Weekend", "Roulette Masters", "Blackjack Bonus Day", "Slots Marathon")


class Site:
    """`role` is "club", "federation" or "portal"."""

    def __init__(self, random, role, clubs, layout, today):
        self.role, self.clubs, self.layout, self._random = role, clubs, layout, random
        self.language = ENGLISH if role == "portal" else clubs[0].language
        own = {"federation": "Hundesportverband Mitte", "portal": "Dog Sport Diary"}
        self.name = own.get(role, clubs[0].name)
        self.host = f"{slugify(self.name)}.example"
        self.hosts = [self.host]  # also the former ones
        self.path = f"/{self.language.calendar.lower()}/"
        self._former_paths = []  # that redirect
        self.style = self._new_style()
        self._validators = random.choice(("etag", "etag", "none", "timestamp"))
        self._keeps_past = random.choice((0, 0, 60, 300)) if role == "club" else 0  # days
        self.rows = {}  # what its calendar shows, by key
        self._copied, self._editions, self._mend_on = {}, None, {}
        self.outage, self._outage_ends = "", today
        self.fate = ""  # once abandoned: "frozen", "dead" or "sold"
        self.blocks_us = False
        self.asked_on = None
        self._files, self._changed_on = None, today
        self._edit(today)

    def __str__(self):
        return f"{self.host} ({self.layout.name})"

    @property
    def address(self):
        return f"https://{self.host}{self.path}"

    @property
    def is_readable(self):
        return not (self.outage or self.blocks_us) and self.fate in ("", "frozen")

    def _new_style(self):
        random, spelling = self._random, ("club", "federation", "portal").index(self.role)
        habits = [random.random() < share for share in (0.5, 0.4, 0.7)]
        return layouts.Style(self.language, random.choice(("digits", "weekday", "words")), *habits, spelling)

    def live(self, today):
        """One day, up to the evening."""
        random = self._random
        if today >= self._outage_ends:
            self.outage = ""
            if outage := self._befalls(OUTAGES):
                self.outage, self._outage_ends = outage, today + timedelta(random.choice(OUTAGE_NIGHTS))
        if self.fate:
            return
        if self.role == "club" and (upheaval := self._befalls(UPHEAVALS)):
            getattr(self, f"_{upheaval}")(today)
            self._files, self._changed_on = None, today
        # A club updates its page within days, the federation and the portal once a week.
        if random.random() < 0.4 if self.role == "club" else today.weekday() == len(self.role) % 7:
            self._edit(today)

    def _befalls(self, rates):
        chance = self._random.random() * 365
        return next((name for name, rate in rates.items() if (chance := chance - rate) < 0), "")

    def _redesign(self, today):
        self.layout, self.style = self._random.choice(layouts.OF_CLUBS), self._new_style()
        self._mend_on = dict.fromkeys(self._mend_on, today)
        self._edit(today)

    def _move(self, today):
        how = self._random.choice(("host", "path", "path without a redirect"))
        if how == "host":
            self.host = f"{slugify(self.clubs[0].place)}-{len(self.hosts)}.example"
            self.hosts.append(self.host)
        else:
            self._former_paths += [self.path] if how == "path" else []
            self.path = f"/club{self.path}"

    def _abandon(self, today):
        self.fate = self._random.choice(("frozen", "frozen", "dead", "sold"))

    def _edit(self, today):
        editions = [club.edition for club in self.clubs]
        mended = [key for key, day in self._mend_on.items() if day <= today]
        if editions == self._editions and not mended:
            return
        for key in mended:
            del self._mend_on[key]
        since, rows = today - timedelta(self._keeps_past), {}
        true = [row for club in self.clubs for row in club.events.values() if row.last_day >= since]
        for row in sorted(true, key=lambda row: (row.day, row.key)):
            if self.role != "club" and self.role not in row.reported:
                continue
            if row.key in mended or self._copied.get(row.key) is not row or row.key not in self.rows:
                self._copied[row.key] = row
                rows[row.key] = self._typed(row, today, carefully=row.key in mended)
            else:
                rows[row.key] = self.rows[row.key]
        self._editions = editions
        if rows != self.rows:
            self.rows, self._files, self._changed_on = rows, None, today

    def _typed(self, row, today, carefully):
        random, layout = self._random, self.layout
        row = replace(row, noted=row.noted and self.role == "club")
        if carefully or row.day <= today or random.random() >= TYPOS:
            return row
        self._mend_on[row.key] = today + timedelta(random.randint(1, 20))
        typo = random.choice(["title", "town", "day", *["year"] * layout.years, *["date"] * layout.by_hand])
        wrong = {
            "title": {"title": row.title[:3] + row.title[4:]},
            "town": {"town": row.town[:2] + row.town[1:]},
            "day": {"day": row.day + timedelta(7)},
            "year": {"day": row.day.replace(year=row.day.year + 44)},
        }
        return replace(row, typo=typo, **wrong.get(typo, {}))

    def _page(self, title, content):
        language, club = self.language, self.clubs[0]
        seat = f", {language.towns[club.town]} {club.town}" if self.role == "club" else ""
        return (
            f'<!doctype html><html lang="{language.code}"><head><meta charset="utf-8">'
            f'<title>{title} – {self.name}</title></head><body><header><a href="/">{self.name}</a>'
            f'<nav><a href="{self.path}">{language.calendar}</a></nav></header>\n<main>{content}</main>\n'
            f'<footer>© {self.name}{seat} · <a href="/imprint/">{language.imprint}</a></footer></body></html>'
        ).encode()

    def _draw(self):
        language = self.language
        if self.fate == "sold":
            days = (self._changed_on + timedelta(30 * number + 11) for number in range(1, 6))
            games = "".join(f"<tr><td>{d}</td><td>{n}</td></tr>" for d, n in zip(days, _CASINO, strict=True))
            page = (
                "<html><title>Lucky Casino</title><body><h1>Events</h1><table><tr><th>Date</th><th>Event</th>"
            )
            return dict.fromkeys(("/", self.path), f"{page}</tr>{games}</table></body></html>".encode())
        content, more = self.layout.draw(list(self.rows.values()), self.style)
        content = content if self.rows else f"<p>{language.nothing}</p>"
        pages = {
            "/": ("Start", f"<h1>{self.name}</h1><p>{language.welcome}</p>"),
            "/imprint/": (language.imprint, f"<h1>{language.imprint}</h1><p>{self.name}</p>"),
            self.path: (language.calendar, f"<h1>{language.calendar}</h1>{content}"),
        }
        return {path: self._page(*page) for path, page in pages.items()} | {
            self.path + name: file if isinstance(file, bytes) else self._page(language.calendar, file)
            for name, file in more.items()
        }

    def file(self, path):
        self._files = self._files or self._draw()
        return self._files.get(path)

    def answer(self, url, host, path, headers, today):
        self.asked_on = today
        if self.outage == "no answer" or self.fate == "dead":
            raise Refused(Cause.NETWORK, NO_CONNECTION, url)
        former = next((former for former in self._former_paths if path.startswith(former)), None)
        if host != self.host or former:
            path = self.path + path.removeprefix(former) if former else path
            return Response(url, 301, {"location": f"https://{self.host}{path}"}, b"")
        if path == "/robots.txt":
            rules = (
                b"User-agent: DogDays\nDisallow: /" if self.blocks_us else b"User-agent: *\nDisallow: /admin/"
            )
            return Response(url, 200, {"content-type": "text/plain"}, rules)
        body = self.file(path)
        if status := {"error": 500, "forbidden": 403, "not found": 404}.get(self.outage, 0 if body else 404):
            return Response(url, status, {}, b"")
        said = {"content-type": "text/html; charset=utf-8", "transfer-encoding": "chunked"}
        if self.outage == "maintenance":
            return Response(url, 200, said, _MAINTENANCE)
        said["content-type"] = _TYPES.get(path[-3:], said["content-type"])
        if self.outage == "cut off":
            return Response(url, 200, said, body[: len(body) * (45 + crc32(body) % 40) // 100])
        if self._validators == "etag":
            changed = format_datetime(datetime.combine(self._changed_on, time(), UTC), usegmt=True)
            said |= {"etag": f'"{crc32(body)}"', "last-modified": changed}
            if headers.get("If-None-Match") == said["etag"]:
                return Response(url, 304, said, b"")
        elif self._validators == "timestamp" and body.endswith(b"</html>"):
            body += f"<!-- served on {today} -->".encode()
        return Response(url, 200, said, body)


def sites_of(truth, random, today):
    """Every layout is in use from the start."""
    drawn = random.sample(layouts.OF_CLUBS * 3, len(truth.clubs))
    members = [club for club in truth.clubs if club.language is GERMAN]
    return [
        *(
            Site(random, "club", [club], layout, today)
            for club, layout in zip(truth.clubs, drawn, strict=True)
        ),
        Site(random, "federation", members, layouts.OF_FEDERATION, today),
        Site(random, "portal", truth.clubs, layouts.OF_PORTAL, today),
    ]
