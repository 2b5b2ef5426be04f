"""Bytes to text. The libraries that mend text are slow to load, so clean text never meets them."""

import re
from codecs import BOM_UTF8
from functools import lru_cache

from w3lib.encoding import html_to_unicode, http_content_type_encoding

# What browsers, and spreadsheets on Windows, Mac and DOS, write in the languages that we read.
_CHARSETS = (
    *("utf-8", "cp1252", "cp850", "mac-roman", "cp1250", "cp852", "iso8859-2", "cp1251", "cp866", "koi8-r"),
    *("cp1253", "cp932", "euc-jp"),
)
_USUAL = "cp1252"
_SAMPLE = 100_000
_TAIL = "[\x80-\xbfŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™]"
# How a letter of UTF-8 looks once it has been taken for Windows-1252. ftfy judges whether it is one.
_SUSPECT = re.compile(f"[Â-Ñâ-æïð](?:(?<=[Â-Ñ])|{_TAIL}){_TAIL}")
# How each of those begins in UTF-8. A page's bytes are quicker to search than its text.
_SUSPECT_BYTES = re.compile(rb"\xc3[\x82-\x91\xa2-\xa6\xaf\xb0][\xc2-\xe2]")
# Signs alone tell chardet nothing, and it would make letters of them.
_SIGN = re.compile(r"[’´\xa0£€×°•]|(?<=\S)…(?!\w)|(?<!\w)[„“”‘«»–—]|[“”«»–—](?!\w)")
_WORD = re.compile(r'[^ \t\r\n<>"]+')


def as_declared(body: bytes, content_type: str, url: str) -> tuple[str, str]:
    """The charset and the text as a browser finds them: by byte order mark, declaration or the bytes."""
    return html_to_unicode(content_type, body, url=url or None)


def decoded(body: bytes, content_type: str, url: str, is_page: bool) -> str:
    charset, text = as_declared(body, content_type, url)
    if text.isascii():
        return text
    if charset.startswith("utf"):
        is_wrong = charset == "utf-8" and _is_mostly_lost(text)
    else:
        # Browsers know no Mac or DOS charsets, in which only files are saved.
        is_wrong = _is_utf8(body) or not (is_page or http_content_type_encoding(content_type))
    if is_wrong:
        return mended(_detected(body.removeprefix(BOM_UTF8)))
    return text if charset == "utf-8" and not _SUSPECT_BYTES.search(body) else mended(text)


def _detected(body: bytes) -> str:
    import chardet

    sample = b"\n".join(line for line in body.splitlines() if not line.isascii())[:_SAMPLE]
    has_letters = not _SIGN.sub("", sample.decode(_USUAL, "replace")).isascii()
    found = chardet.detect(sample, include_encodings=_CHARSETS)["encoding"] if has_letters else None
    return body.decode(found or _USUAL, "replace")


def _is_mostly_lost(text: str) -> bool:
    """A single letter that was cut in half does not disprove a declaration."""
    return "\ufffd" in text and 2 * text.count("\ufffd") > len(text) - len(text.encode("ascii", "ignore"))


def _is_utf8(body: bytes) -> bool:
    return not body.isascii() and body.decode(errors="ignore").encode() == body


def mended(text: str) -> str:
    """ "Münster" for "MÃ¼nster", which a publishing system has encoded twice."""
    if text.isascii() or not _SUSPECT.search(text):
        return text
    return _WORD.sub(lambda word: _mended_word(word[0]) if _SUSPECT.search(word[0]) else word[0], text)


@lru_cache(maxsize=1024)
def _mended_word(word: str) -> str:
    from ftfy import fix_encoding

    return fix_encoding(word)
