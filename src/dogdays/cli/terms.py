"""`dogdays terms`: the scan of a local file."""

import json
from pathlib import Path
from typing import Annotated

import typer

from dogdays.cli.common import fail, printable
from dogdays.documents import Document, UnreadableError
from dogdays.documents.document import LARGEST_BODY
from dogdays.permission.terms.scan import scan


def terms(
    file: Annotated[Path, typer.Argument(help="An HTML, Markdown, text or PDF file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Say whether a local file's terms forbid automated access."""
    try:
        with file.open("rb") as stream:
            found = scan(Document(stream.read(LARGEST_BODY + 1), name=file.name))
    except OSError as error:
        fail(f"{file} cannot be read: {error.strerror}.")
    except UnreadableError as error:
        fail(str(error))
    if found.only_points and not found.forbids:
        fail(printable(f"{found.problem} A sync reads them there: {', '.join(found.onward)}"))
    if found.problem and not found.forbids:
        fail(f"{found.problem} A source that links to such terms is held.")
    if as_json:
        answer = {"forbids": found.forbids, "clause": found.clause, "clauses": found.clauses}
        print(json.dumps(answer | {"language": found.language}))
    elif found.forbids:
        print(printable("\n\n".join(["These terms forbid automated access:", *found.clauses])))
    else:
        print("No clause forbids automated access.")
