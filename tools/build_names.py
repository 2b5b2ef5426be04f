"""Rebuild the word lists of the privacy filter.

Needs Faker and Mimesis (pip install faker mimesis), and Debian's wamerican-small, wfrench, witalian,
wngerman and wspanish. Of the dictionaries only the English one is shipped: the others tell which rare
names are also words, and so are better left out.

    python tools/build_names.py /usr/share/dict
"""

import json
import pkgutil
import re
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.resources import files
from itertools import chain
from pathlib import Path

import faker.providers.person

from dogdays.lexicon import LANGUAGES, fold, persons

FOLDER = Path(persons.__file__).parent
OURS = {*LANGUAGES, "no"}
# Judges travel: names of these countries turn up in calendars of our languages.
NEIGHBOURS = {"et", "lv", "lt", "hr", "sl", "ro", "tr", "uk"}
# Long lists of rare names, many of which are everyday words.
RARE = {"en", "en_IE", "en_NZ", "en_IN"}
LEFT_OUT = {"en_TH", "en_PK", "en_KE", "en_NG", "fr_DZ"}


def parts(names: Iterable[object]) -> set[str]:
    words = (word for name in names if isinstance(name, str) for word in re.findall(r"[^\W\d_]+", name))
    return {fold(word) for word in words if len(word) > 2 and not word.islower() and max(word) < "\u3000"}


def from_faker() -> Iterator[tuple[bool, set[str], set[str]]]:
    """For each locale: whether its names are rare ones, its first names, and its surnames."""
    for module in pkgutil.iter_modules(faker.providers.person.__path__):
        locale = module.name
        if locale[:2] in OURS | NEIGHBOURS and locale not in LEFT_OUT:
            provider = vars(import_module(f"faker.providers.person.{locale}").Provider)
            lists = {key: names for key, names in provider.items() if isinstance(names, tuple | list | dict)}
            first, last = (
                parts(name for key, names in lists.items() if re.search(pattern, key) for name in names)
                for pattern in ("first_(romanized_)?names", "last_(romanized_)?names")
            )
            yield locale in RARE or locale[:2] in NEIGHBOURS, first, last


def from_mimesis() -> Iterator[tuple[bool, set[str], set[str]]]:
    for folder in (files("mimesis") / "datasets").iterdir():
        if folder.name.partition("-")[0] in OURS:
            data = json.loads((folder / "person.json").read_text("utf-8"))
            lists = (data.get("names", []), data.get("surnames", []))
            first, last = (parts(chain(*each.values()) if type(each) is dict else each) for each in lists)
            yield True, first, set() if folder.name == "nl" else last


def dictionary(path: Path) -> set[str]:
    return {fold(word) for word in path.read_text("utf-8").split() if word.isalpha() and word.islower()}


def main(dictionaries: Path) -> None:
    english = dictionary(dictionaries / "american-english-small")
    others = (dictionary(dictionaries / name) for name in ("french", "italian", "ngerman", "spanish"))
    words = english.union(*others)
    first_names = parts((FOLDER / "more_first_names.txt").read_text("utf-8").split())
    surnames: set[str] = set()
    for rare, first, last in (*from_faker(), *from_mimesis()):
        first_names |= {name for name in first - words if len(name) > 3} if rare else first
        surnames |= {name for name in last - words if len(name) > 3} if rare else last
    write("first_names", set(map(persons.name_key, first_names)))
    write("surnames", set(map(persons.name_key, surnames)))
    write("english", english)


def write(name: str, entries: set[str]) -> None:
    (FOLDER / f"{name}.txt").write_text("".join(f"{entry}\n" for entry in sorted(entries)), "utf-8")
    print(f"{name}: {len(entries)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
