"""Messages for the person at the terminal."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Text from outside must not steer the terminal."""
    return _CONTROLS.sub("", text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def fail(message: str, code: int = 1) -> NoReturn:
    say(message)
    raise SystemExit(code)


@contextmanager
def refusing() -> Iterator[None]:
    """The functions behind the commands refuse bad input with a ValueError in plain words."""
    try:
        yield
    except ValueError as error:
        fail(str(error))
