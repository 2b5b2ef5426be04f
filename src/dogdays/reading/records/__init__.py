"""The one record logic behind the readers of pages, PDFs, text, JSON and spreadsheets."""

from collections.abc import Sequence

from dogdays.reading.fields import Role
from dogdays.reading.model import Context, Reading
from dogdays.reading.records.engine import read_outline
from dogdays.reading.records.outline import PLAIN, Outline

__all__ = ["read_outline", "read_rows", "read_table"]


def read_table(rows: Sequence[Sequence[str]], context: Context, title: str = "") -> Reading:
    """Rows of cells, with or without heads. `title` is a sheet's name, which may give the year."""
    outline = Outline(title)
    outline.add_table([(text, PLAIN) for text in row] for row in rows)
    return read_outline(outline, context)


def read_rows(
    rows: Sequence[Sequence[str]], roles: Sequence[Role | None], context: Context, language: str | None = None
) -> Reading:
    """Rows that are known to be events, with the role of each column given."""
    outline = Outline(language=language)
    table = outline.add_table([(text, PLAIN) for text in row] for row in rows)
    table.keys = [(role or "", role) for role in roles]
    outline.only_tables = outline.has_ids = True
    return read_outline(outline, context, trusted=True)
