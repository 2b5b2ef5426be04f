"""A feed's components as plain properties. Only the properties that matter are looked at."""

import quopri
import re

from msgspec import Struct

from dogdays.documents import Document, UnreadableError
from dogdays.documents.charsets import decoded
from dogdays.documents.marks import holds
from dogdays.problems import Problem, Reason

Property = tuple[str, str]  # parameters and value
Properties = dict[str, Property]

_LISTS = ("RRULE", "RDATE", "EXDATE", "EXRULE", "CATEGORIES")
_WANTED = (
    "DTSTART|DTEND|DURATION|SUMMARY|DESCRIPTION|LOCATION|UID|URL|STATUS|SEQUENCE|CLASS|ORGANIZER|GEO"
    f"|RECURRENCE-ID|{'|'.join(_LISTS)}|TZID|TZOFFSETFROM|TZOFFSETTO|X-WR-TIMEZONE|X-WR-CALNAME|PRODID"
)
# A zone's name may hold a colon with no quotes around it: TZID=GMT+01:00:20270313T090000
_PROPERTY = re.compile(rf'\n({_WANTED})((?:;(?:[^":\n]++|"[^"\n]*+"|:(?=\d\d[:)]))*+)?):([^\n]*)')
_NAME = re.compile(r"^((?:begin|end):[a-z]++|[a-z-]++(?=[;:]))", re.I | re.M)
_SMALL_LETTER_IN_NAME = re.compile(r"\n[A-Z-]*+[a-z]")
_FOLD, _BYTE_FOLD = re.compile(r"\n[ \t]"), re.compile(rb"\n[ \t]")
_PRINTABLE = r"(?i:[A-Z-]++(?=;)[^:\n]{0,200}?QUOTED-PRINTABLE[^:\n]*+:)"
_PRINTABLE_LINE = re.compile(rf"\n({_PRINTABLE})(.*+)")
# Such a value goes on after a line that ends in "=", unless a fold has split "=C3" or a property follows.
_PRINTABLE_LINES = re.compile(rf"\n{_PRINTABLE}(?:.*+(?:(?<==)\n(?![A-Z-]{{3,}}[;:])|\n[ \t]))*+.*".encode())
_SOFT_BREAK = re.compile(rb"=\n(?![ \t][0-9A-F]{2})")
_ESCAPE = re.compile(r"\\(.)")


class Component(Struct, gc=False):
    number: int
    one: Properties
    many: dict[str, list[Property]]  # the properties that may repeat; empty where there is none

    def text(self, name: str) -> str:
        value = self.one[name][1] if name in self.one else ""
        return (unescaped(value) if "\\" in value else value).strip()


class ScannedFeed(Struct):
    head: Component
    events: list[Component]
    zones: list[str]  # the text of each VTIMEZONE
    problems: list[Problem]


def scan(document: Document) -> ScannedFeed:
    text = _unfolded(document)
    last_event = text.rfind("\nBEGIN:VEVENT")
    closing = "\nEND:VCALENDAR" if "\nBEGIN:VCALENDAR" in text else "\nEND:VEVENT"
    if text.rfind(closing) < max(last_event, text.rfind("\nBEGIN:VCALENDAR")):
        raise UnreadableError(f"The feed is cut off: its closing {closing[1:]} is missing.")
    head, *blocks = text.split("\nBEGIN:VEVENT")
    events, problems, between = [], [], [head]
    for number, block in enumerate(blocks, 1):
        body, closed, rest = block.partition("\nEND:VEVENT")
        if not closed:
            problems.append(Problem(Reason.CUT_OFF, entry=number))
            continue
        if len(rest) > 2:
            between.append(rest)
        events.append(component(_without_parts(body) if "\nBEGIN:" in body else body, number))
    outside = "".join(between)
    zones = [zone.partition("\nEND:VTIMEZONE")[0] for zone in outside.split("\nBEGIN:VTIMEZONE")[1:]]
    return ScannedFeed(component(outside), events, zones, problems)


def component(text: str, number: int = 0) -> Component:
    found = _PROPERTY.findall(text)
    one = {name: (parameters, value) for name, parameters, value in found}
    many: dict[str, list[Property]] = {}
    if not one.keys().isdisjoint(_LISTS):
        for name, parameters, value in found:
            if name in _LISTS and value.strip():
                many.setdefault(name, []).append((parameters, value))
    return Component(number, one, many)


def parameter(parameters: str, name: str) -> str:
    at = parameters.upper().find(f";{name}=")
    if at < 0:
        return ""
    value = parameters[at + len(name) + 2 :]
    return value[1:].partition('"')[0] if value.startswith('"') else value.partition(";")[0]


def unescaped(value: str) -> str:
    if "\\\\" in value:
        return _ESCAPE.sub(lambda found: "\n" if found[1] in "nN" else found[1], value)
    return value.replace("\\n", "\n").replace("\\N", "\n").replace("\\,", ",").replace("\\;", ";")


def _unfolded(document: Document) -> str:
    # Lines are folded by bytes, even inside a character, so they are joined before they are decoded.
    body = document.body
    is_printable = holds(body, b"=QUOTED-PRINTABLE", b"=quoted-printable")
    if _is_8_bit(document):
        body = body.replace(b"\r\n", b"\n")
        if is_printable:
            body = _PRINTABLE_LINES.sub(lambda lines: _SOFT_BREAK.sub(b"", lines[0]), body)
        body = _BYTE_FOLD.sub(b"", body)
    text = Document(body, document.url, document.content_type).text
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = "\n" + _FOLD.sub("", text).lstrip()
    text = _PRINTABLE_LINE.sub(_unquoted, text) if is_printable else text
    return _NAME.sub(lambda name: name[1].upper(), text) if _SMALL_LETTER_IN_NAME.search(text) else text


def _unquoted(line: re.Match[str]) -> str:
    """Older programs write "M=C3=BCnster", each value in a charset of its own."""
    charset = parameter(line[1][:-1], "CHARSET") or "utf-8"
    value = decoded(
        quopri.decodestring(line[2].encode()), f"text/plain; charset={charset}", "", is_page=False
    )
    return "\n" + line[1] + "\\n".join(value.splitlines())


def _is_8_bit(document: Document) -> bool:
    return b"\0" not in document.body[:16]


def _without_parts(body: str) -> str:
    """An alarm has a SUMMARY, a DESCRIPTION and a UID of its own."""
    kept, depth = [], 0
    for line in body.split("\n"):
        depth += line.startswith("BEGIN:")
        if not depth:
            kept.append(line)
        depth -= depth > 0 and line.startswith("END:")
    return "\n".join(kept)
