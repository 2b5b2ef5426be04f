"""The lists of each language's clubs.toml. Pure."""

from functools import cache, lru_cache

from dogdays.lexicon import LANGUAGES, Phrases, fold, fold_aligned
from dogdays.lexicon.files import SHARED, word_file


@cache
def _phrases(*keys: str) -> Phrases[bool]:
    """Of all languages, since a listing does not keep its own. `not_KEY` lists words that only look alike."""
    return Phrases(
        (phrase.strip(), name == key)
        for key in keys
        for name in (f"not_{key}", key)
        for language in (*LANGUAGES, SHARED)
        for phrase in word_file(language, "clubs").get(name, "").split(",")
        if phrase.strip()
    )


@lru_cache(4_000)
def occurs(key: str, text: str) -> bool:
    return any(meant for _, _, meant in _phrases(key).find(fold(text)))


def may_occur(keys: tuple[str, ...], text: str) -> bool:
    """One search in place of several, for lists of which most texts have no word."""
    return _phrases(*keys).occur_in(fold(text))


def without_leading(key: str, text: str) -> str:
    end = 0
    for begin, stop, _ in _phrases(key).find(fold_aligned(text)):
        if not text[end:begin].strip(" !,"):
            end = stop
    return text[end:]
