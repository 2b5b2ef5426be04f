"""JSON of unknown shape: each list of objects with dates becomes a table whose heads are their keys."""

import json
import re
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from math import isfinite
from typing import Any

from msgspec import Struct

from dogdays.documents import Document, UnreadableError
from dogdays.reading.dates import require_told_order
from dogdays.reading.entries import plain
from dogdays.reading.fields import Role
from dogdays.reading.model import Context, Reading
from dogdays.reading.records import read_outline
from dogdays.reading.records.outline import PLAIN, Ink, Outline
from dogdays.reading.records.speech import Speech

DEEPEST = 40
_MOST_KEYS = 64
_LONGEST_VALUE = 1200
_DATED = (Role.DATE, Role.END, Role.OPENS, Role.CLOSES, Role.POSTED, Role.TIME, Role.END_TIME)
_NAMING = (Role.TITLE, Role.ORGANISER, Role.KIND, Role.TOWN, Role.VENUE)
_PLACES = frozenset((Role.VENUE, Role.ADDRESS, Role.TOWN, Role.POSTCODE, Role.REGION, Role.COUNTRY))
_PLACE_PARTS = _PLACES | {Role.LATITUDE, Role.LONGITUDE}
_SHORT_TEXT = re.compile(r'"(\d\d?[/-]\d\d?[/-][^"]{2,20})"')
_ID = re.compile(r"\d|[A-Z]{2}.*[a-z].*[A-Z]")
_TICKS = re.compile(r"/Date\((\d{12,13})(?:[+-]\d{4})?\)/|(\d{10}|\d{13})")
_MIDNIGHT = re.compile(r"(\d{4}-\d\d-\d\d)[T ]00:00(?::00(?:\.0+)?)?(?:Z|[+-]\d\d:?\d\d)?")
_COMPACT_DAY = re.compile(r"(20\d\d)([01]\d)([0-3]\d)(?:T(\d\d)(\d\d)\d\d(Z?))?")
_HIDDEN_IF = {
    True: re.compile(r"(?:is_?)?(?:draft|private|deleted|(?:schedule|date)_?tbd)", re.I),
    False: re.compile(r"(?:is_?)?(?:published|public)", re.I),
}
_SHEET_EPOCH = date(1899, 12, 30)
_PLAIN_KEYS = frozenset(("rendered", "value", "text", "label", "local", "iso", "formatted", "$date", "$t"))

Fields = dict[str, tuple[str, Role | None]]  # by key path


class _Entry(Struct, gc=False):
    path: str
    fields: Fields


def read_json(document: Document, context: Context) -> Reading:
    try:
        value = json.loads(document.text, strict=False)
    except json.JSONDecodeError as error:
        value = _json_lines(document.text, error)
    except (RecursionError, ValueError) as error:
        raise UnreadableError("The JSON is nested too deeply or has a number that is too long.") from error
    reading = read_values([value], context, document.text[:6000])
    if reading.listings:
        require_told_order(_SHORT_TEXT.findall(document.text), reading.language, context.country)
    return reading


def _json_lines(text: str, error: json.JSONDecodeError) -> list[Any]:
    try:
        return [json.loads(line) for line in text.split("\n") if line.strip()]
    except (RecursionError, ValueError):
        raise UnreadableError(
            f"The file is not valid JSON: see line {error.lineno}, column {error.colno}."
        ) from error


def read_values(values: list[Any], context: Context, sample: str, language: str | None = None) -> Reading:
    """`sample` is text to tell the language by."""
    speech = Speech(sample, context, language)
    search = _Search(speech)
    lists: dict[str, list[Fields]] = defaultdict(list)
    for value in values:
        for entry in search.entries(value, "$", 0):
            lists[entry.path].append(entry.fields)
    outline = Outline()
    outline.has_ids = True
    for path, entries in lists.items():
        _add_list(outline, path, entries, speech)
    for rows in search.tables:
        outline.add_table([(text, PLAIN) for text in row] for row in rows)
    reading = read_outline(outline, context, speech)
    if reading.listings and not reading.doubt:
        return reading
    # No objects stand for events. Then keys may still be headings, and texts their lines.
    outline = Outline()
    for value in values:
        _add_lines(outline, value, speech, 0)
    as_text = read_outline(outline, context, speech)
    return as_text if as_text.listings and not as_text.doubt else reading


def _add_list(outline: Outline, path: str, entries: list[Fields], speech: Speech) -> None:
    columns = {key: role for fields in entries for key, (_, role) in fields.items()}
    keys = list(columns)
    if len(keys) > _MOST_KEYS:
        keys = sorted(keys, key=lambda key: columns[key] in (None, Role.IGNORE))[:_MOST_KEYS]
    rows = [[(fields.get(key, ("",))[0], PLAIN) for key in keys] for fields in entries]
    roles = set(columns.values())
    # Without a key for the date it is a saved spreadsheet, whose keys are just its first row.
    has_dates = any(
        role is Role.DATE and speech.grammar.find(text) for one in entries[:20] for text, role in one.values()
    )
    is_sheet = not has_dates and any(map(speech.grammar.period, keys))
    is_sheet = is_sheet or roles <= {None, Role.ID}
    table = outline.add_table([[(key, PLAIN) for key in keys], *rows] if is_sheet else rows)
    table.keys, table.box.classes = [] if is_sheet else [(key, columns[key]) for key in keys], path
    outline.only_tables = True


def _add_lines(outline: Outline, value: Any, speech: Speech, depth: int, listed: bool = False) -> None:
    if isinstance(value, str) and listed:
        outline.add_line(plain(value[:_LONGEST_VALUE]), box=outline.open("li", outline.root))
    elif isinstance(value, list) and depth < DEEPEST:
        for item in value:
            _add_lines(outline, item, speech, depth + 1, True)
    elif isinstance(value, dict) and depth < DEEPEST:
        rules = speech.grammar
        for key, item in value.items():
            is_period = bool(rules.period(key))
            if is_time := is_period or bool(rules.find(key[:60]) or rules.days(key)):
                outline.add_line(key, Ink(level=2 if is_period else 3), box=outline.open("h3", outline.root))
            _add_lines(outline, item, speech, depth + 1, is_time)


class _Search:
    def __init__(self, speech: Speech) -> None:
        self.speech = speech
        self.tables: list[list[list[str]]] = []  # lists of lists, which have no keys

    def entries(self, value: Any, path: str, depth: int) -> list[_Entry]:
        """The objects that may be events. Those without a date may still get one from around them."""
        if depth > DEEPEST:
            return []
        if isinstance(value, dict) and (rows := _rows_of_columns(value)):
            value = rows
        if isinstance(value, dict):
            fields, inner = self._object(value, path, depth)
            return self._own_or_inner(fields, inner, path)
        if not isinstance(value, list):
            return []
        if len(value) > 1 and all(
            isinstance(row, list) and row and isinstance(row[0], str | int) for row in value
        ):
            self.tables.append([[_text(cell, None, "") for cell in row[:_MOST_KEYS]] for row in value])
            return []
        return [entry for item in value for entry in self.entries(item, f"{path}[*]", depth + 1)]

    def _own_or_inner(self, fields: Fields, inner: list[_Entry], path: str) -> list[_Entry]:
        if "" in fields:
            return []
        whole = [entry for entry in inner if self._is_dated(entry.fields) and _has(entry.fields, Role.TITLE)]
        if not whole and len(inner) > 1:
            whole = [
                entry for entry in inner if self._is_dated(entry.fields) and _has(entry.fields, *_NAMING)
            ]
        # One of a list, with a date and a name, is an event whatever it holds: classes, fees, sessions.
        is_listed = path.endswith("*]") and _has(fields, Role.DATE) and _has(fields, Role.TITLE)
        is_listed = is_listed and not (whole and self.speech.sections.cue(whole[0].path[len(path) :]) > 0)
        is_named = _has(fields, *_NAMING) or (
            _has(fields, None) and not any(_has(e.fields, *_NAMING) for e in inner)
        )
        if (is_listed or not whole) and self._is_dated(fields) and is_named:
            return [_Entry(path, fields)]
        if not inner:
            return [_Entry(path, fields)] if fields else []
        # What the object says holds for the entries inside it: a month, a club, a day.
        passed = {
            key: field for key, field in fields.items() if field[1] not in (None, Role.ID, Role.DESCRIPTION)
        }
        if path == "$":  # that is the whole calendar's name
            passed = {key: field for key, field in passed.items() if field[1] is not Role.TITLE}
        for text, _ in fields.values() if inner else ():
            if (
                len(text) < 20
                and text[:1].isalpha()
                and self.speech.grammar.month(text.rstrip(" 0123456789"))
            ):
                passed = {key: field for key, field in passed.items() if field[0] != text} | self._said_by(
                    text
                )
        for entry in inner if passed else ():
            said = {role for _, role in entry.fields.values()}
            entry.fields |= {f"^{key}": field for key, field in passed.items() if field[1] not in said}
        return inner

    def _is_dated(self, fields: Fields) -> bool:
        return any(
            role is Role.DATE or (role is None and len(text) < 40 and self.speech.grammar.find(text))
            for text, role in fields.values()
        )

    def _object(self, value: dict[str, Any], path: str, depth: int) -> tuple[Fields, list[_Entry]]:
        """Its own fields, with those of the small objects inside it, and the entries further down."""
        fields: Fields = {}
        inner: list[_Entry] = []
        for key, item in value.items():
            role = self.speech.role[key]
            if isinstance(item, str) and item.startswith(('[{"', '{"')):
                with suppress(ValueError, RecursionError):  # some services wrap their answer in a text
                    item = json.loads(item)
            if isinstance(item, list) and not any(isinstance(part, dict | list) for part in item):
                item = "\n".join(_text(part, role, key) for part in item[:60])
            if isinstance(item, bool) and _HIDDEN_IF[item].fullmatch(key):
                fields[""] = ("", None)
            elif not isinstance(item, dict | list):
                if text := _text(item, role, key):
                    fields[key] = (text, Role.STATUS if item is True else role)
            elif depth < DEEPEST:
                self._nested(key, item, fields, inner, path, depth)
        return fields, inner

    def _nested(
        self, key: str, item: Any, fields: Fields, inner: list[_Entry], path: str, depth: int
    ) -> None:
        role, said = self.speech.role[key], self._said_by(key)
        is_name = key.isidentifier() and not said and not _ID.search(key)
        path = f"{path}.{key}" if is_name else f"{path}.*"
        if isinstance(item, dict):
            own, found = self._object(item, path, depth + 1)
            stands_alone = self._is_dated(own) and _has(own, Role.TITLE) and role not in _PLACES
            if stands_alone or found or (said and _has(own, *_NAMING)):
                found = self._own_or_inner(own, found, path)
            if not stands_alone:
                fields |= self._as_parts(key, role, own)
        else:
            found = self.entries(item, path, depth + 1)
            if role not in (None, Role.TITLE, Role.DATE) and not any(
                self._is_dated(e.fields) for e in found[:9]
            ):
                for entry in found[:9]:
                    for part, (text, part_role) in self._as_parts(key, role, entry.fields).items():
                        fields[part] = (f"{fields[part][0]}\n{text}" if part in fields else text, part_role)
                return
        for entry in found:
            if "(number)" in said:  # over days it is a month, and otherwise it may be a day
                has_day = _has(entry.fields, Role.DAY, Role.DATE)
                entry.fields = entry.fields | {f"({path})": (key, Role.MONTH if has_day else Role.DAY)}
            else:
                entry.fields = entry.fields | said
        inner += found

    def _said_by(self, key: str) -> Fields:
        """A key may itself be a day, a month or a discipline."""
        rules = self.speech.grammar
        if len(key) < 3 and key.isdecimal():
            return {"(number)": (key, None)}
        if rules.find(key[:60]):
            return {"(day)": (key, Role.DATE)}
        if period := rules.period(key):
            return {"(month)": (key, Role.MONTH)} if period.month else {"(year)": (key, Role.YEAR)}
        return (
            {"(kind)": (key, Role.KIND)} if not self.speech.role[key] and self.speech.kinds[key[:60]] else {}
        )

    def _as_parts(self, key: str, outer: Role | None, own: Fields) -> Fields:
        if "" in own and outer in (None, Role.DATE):
            return {"": own[""]}
        parts: Fields = {}
        for name, (text, role) in own.items():
            if name and len(parts) < _MOST_KEYS:
                role = _role_inside(outer, role, name)
                parts[f"{key}.{name}"] = (_text(text, role, name) if role in _DATED else text, role)
        return parts


def _rows_of_columns(value: dict[str, Any]) -> list[dict[str, Any]]:
    """Data frames are saved column by column."""
    columns = [
        list(column.values()) if isinstance(column, dict) and "0" in column else column
        for column in value.values()
    ]
    if len(columns) < 2 or not all(
        isinstance(column, list) and len(column) == len(columns[0]) > 1 for column in columns
    ):
        return []
    if isinstance(columns[0][0], dict | list):
        return []
    return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]


def _role_inside(outer: Role | None, role: Role | None, key: str) -> Role | None:
    """A venue's name is the venue, and a judge's town is not the event's."""
    is_value = key in _PLAIN_KEYS or (role is None and len(key) == 2)  # as "de" or "fr"
    if outer is None or (outer is Role.TITLE and not is_value):
        return role
    if is_value or (role is Role.TITLE and outer not in _DATED):
        return outer
    if outer in _PLACES:
        return role if role in _PLACE_PARTS else Role.IGNORE
    if outer is Role.DATE:
        return role
    if outer is Role.ENTRY_PERIOD:
        return {Role.DATE: Role.OPENS, Role.END: Role.CLOSES, Role.OPENS: role, Role.CLOSES: role}.get(
            role or outer
        )
    return outer if outer in _DATED and role is Role.DATE else Role.IGNORE


def _has(fields: Fields, *roles: Role | None) -> bool:
    return any(role in roles for _, role in fields.values())


def _text(value: Any, role: Role | None, key: str) -> str:
    if value is None or isinstance(value, bool | dict | list):
        return key if value is True else ""
    if isinstance(value, float) and (value.is_integer() or not isfinite(value)):
        value = int(value) if isfinite(value) else ""
    text = str(value)[: 4 * _LONGEST_VALUE]
    if role in _DATED or text.startswith("/Date("):
        if ticks := _TICKS.fullmatch(text):
            text = datetime.fromtimestamp(
                int((ticks[1] or ticks[2]).zfill(13)[:10] if len(text) > 10 else text), UTC
            ).isoformat()
        elif day := _COMPACT_DAY.fullmatch(text):
            text = "-".join(day.groups()[:3]) + (f"T{day[4]}:{day[5]}{day[6]}" if day[4] else "")
        elif text.isdecimal() and len(text) == 5 and "4" <= text[0] <= "5":
            text = str(_SHEET_EPOCH + timedelta(days=int(text)))
    if midnight := _MIDNIGHT.fullmatch(text):
        return midnight[1]
    return text if role is Role.LINK else plain(text)[:_LONGEST_VALUE]
