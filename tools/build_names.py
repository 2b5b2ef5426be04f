"""Rebuild the word lists of the privacy filter.

Needs Faker (pip install faker) and the small American word list of SCOWL (Debian: wamerican-small):

    python tools/build_names.py /usr/share/dict/american-english-small
"""

import pkgutil
import re
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import faker.providers.person

from dogdays.lexicon import LANGUAGES, fold, persons

FOLDER = Path(persons.__file__).parent
# Judges travel: names of these countries turn up in calendars of our languages.
NEIGHBOURS = {"no", "et", "lv", "lt", "hr", "sl", "ro", "tr", "uk", "is"}
# Lists of rare names, many of which are everyday words or places.
RARE = {"en", "en_IE", "en_NZ", "en_IN"}
LEFT_OUT = {"en_TH", "en_PK", "en_KE", "en_NG", "fr_DZ"}


def names(provider: type, pattern: str) -> Iterator[str]:
    for attribute, values in vars(provider).items():
        if re.match(pattern, attribute) and isinstance(values, tuple | list | dict):
            for name in values:
                parts = re.findall(r"[^\W\d_]+", name) if isinstance(name, str) else []
                yield from (fold(part) for part in parts if len(part) > 2 and not part.islower())


def main(dictionary: Path) -> None:
    english = {
        fold(word) for word in dictionary.read_text("utf-8").split() if word.isalpha() and word.islower()
    }
    first, last = set(), set()
    for module in pkgutil.iter_modules(faker.providers.person.__path__):
        locale = module.name
        if locale[:2] not in {*LANGUAGES, *NEIGHBOURS} or locale in LEFT_OUT:
            continue
        provider = import_module(f"faker.providers.person.{locale}").Provider
        rare = locale in RARE or locale[:2] in NEIGHBOURS
        given = set(names(provider, r"first_(romanized_)?names"))
        first |= {name for name in given if name not in english and len(name) > 3} if rare else given
        family = set(names(provider, r"(unisex_|male_)?last_(romanized_)?names"))
        last |= family - english if locale[:2] in NEIGHBOURS else family
    first |= set(fold((FOLDER / "more_first_names.txt").read_text("utf-8")).split())
    for name, entries in (("first_names", first), ("surnames", last)):
        write(name, {persons.name_key(entry) for entry in entries if max(entry) < "\u3000"})
    write("english", english)


def write(name: str, entries: set[str]) -> None:
    (FOLDER / f"{name}.txt").write_text("".join(f"{entry}\n" for entry in sorted(entries)), "utf-8")
    print(f"{name}: {len(entries)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
