"""What a name says about who bears it. Pure."""

import re
from functools import lru_cache

from dogdays.catalogue.merging.wording import name_of
from dogdays.clubs.vocabulary import occurs
from dogdays.events import Kind
from dogdays.lexicon.programme import breeds_in
from dogdays.reading.fields.kinds import FORMS, named_kinds
from dogdays.reading.fields.names import looks_like_club

_CACHED = 4_000
_HOST_NAME = re.compile(r"\S+[.:]\w+")


@lru_cache(_CACHED)
def is_club(name: str, has_address: bool = False) -> bool:
    """A hall, a town or a portal is none, and "Our club" does not say which."""
    if _HOST_NAME.fullmatch(name) or name_of(name).vague or occurs("calendar", name) or is_host(name):
        return False
    return occurs("club", name) or looks_like_club(name) or (has_address and says_dog(name))


def is_host(name: str) -> bool:
    """It lists whatever goes on in a hall or a town."""
    return occurs("host", name) and not (says_dog(name) or occurs("club", name))


def is_federation(name: str) -> bool:
    """Its members hold the events that it lists."""
    return occurs("federation", name) and not occurs("local_group", name)


@lru_cache(_CACHED)
def is_umbrella(name: str) -> bool:
    """A federation or a national club, and not one of its local groups."""
    return (occurs("federation", name) or occurs("national", name)) and not occurs("local_group", name)


@lru_cache(_CACHED)
def says_dog(text: str) -> bool:
    return occurs("dog", text) or bool(breeds_in(text))


@lru_cache(_CACHED)
def kinds_in_name(name: str) -> tuple[Kind, ...]:
    return tuple(sorted(named_kinds(name).difference(FORMS)))


@lru_cache(_CACHED)
def breeds_in_name(name: str) -> tuple[str, ...]:
    return tuple(breeds_in(name))
