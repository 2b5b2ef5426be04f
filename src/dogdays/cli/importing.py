"""`dogdays import`"""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from dogdays.cli.common import refusing, say
from dogdays.cli.sources import report_added
from dogdays.cli.tables import table
from dogdays.documents.document import LARGEST_BODY
from dogdays.sync.importing import Imported, import_list
from dogdays.sync.registering import checked_country


def import_sources(
    file: Annotated[Path, Argument(exists=True, dir_okay=False, help="CSV, XLSX or ODS.")],
    country: Annotated[str, Option(help="The country of rows that name none.")] = "",
    check: Annotated[bool, Option("--check", help="Show what was understood, and add nothing.")] = False,
) -> None:
    """Register a list of sources with the columns address, club, town, country and discipline."""
    with refusing(), file.open("rb") as opened:
        body = opened.read(LARGEST_BODY + 1)
        imported = import_list(
            body, file.name, datetime.now(UTC), country=checked_country(country), check=check
        )
    for note in imported.notes:
        say(note)
    if check:
        _show(imported)
    else:
        report_added(imported.results, [row.place for row in imported.rows])


def _show(imported: Imported) -> None:
    rows: list[tuple[tuple[str, ...], str]] = []
    for row, result in zip(imported.rows, imported.results, strict=True):
        if source := result.source:
            defaults = (source.default_club, source.default_town, source.country, source.default_kind)
            rows.append((("new" if result.new else "known", *defaults, result.address), ""))
        else:
            rows.append((("refused", "", "", "", "", result.address), f"{row.place}: {result.refusal}"))
    print(table(("Source", "Club", "Town", "Country", "Discipline", "Address"), rows))
    say("Nothing was added. Run the command again without --check.")
