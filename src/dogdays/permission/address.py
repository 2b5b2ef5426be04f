"""One spelling for each web address, so that what is checked is exactly what is asked for."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, urlsplit

LONGEST_ADDRESS = 4000
_PORTS = {"http": 80, "https": 443}
_ESCAPE = re.compile(r"%([0-9A-Fa-f]{2})?")
_UNRESERVED = re.compile(r"[A-Za-z0-9._~-]")
_HOST = re.compile(r"[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|[0-9a-f.]*:[0-9a-f:.]+")


class Address(NamedTuple):
    url: str
    origin: str
    site: str
    host: str
    target: str  # path and query


def _tidy_escape(match: re.Match[str]) -> str:
    if not match[1]:
        return "%25"
    character = chr(int(match[1], 16))
    return character if _UNRESERVED.match(character) else match[0].upper()


def escaped(text: str) -> str:
    """Percent-encoding as RFC 3986 normalises it."""
    text = quote(text, safe="%/?:@!$&'()*+,;=[]", errors="surrogateescape")
    return _ESCAPE.sub(_tidy_escape, text) if "%" in text else text


def _without_dots(path: str) -> str:
    if "/." not in path:
        return path
    kept: list[str] = []
    segments = path.split("/")[1:]
    for segment in segments:
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    if segments[-1] in (".", ".."):
        kept.append("")
    return "/" + "/".join(kept)


def _ascii_host(host: str) -> str:
    if host.isascii():
        return host
    import idna  # only a few hosts need its large tables

    return idna.encode(host, uts46=True).decode()


@lru_cache(maxsize=16_384)  # the addresses of all sites that are under way
def address_of(url: str) -> Address:
    """Raises ValueError, with a plain message, for all but http and https addresses."""
    if len(url) > LONGEST_ADDRESS:
        raise ValueError(f"The address is longer than {LONGEST_ADDRESS} characters.")
    try:
        parts = urlsplit(url)
        host, port = _ascii_host(parts.hostname or "").rstrip("."), parts.port
        path, query = escaped(parts.path.replace("\\", "/")), escaped(parts.query)
    except ValueError:
        raise ValueError("The address has no valid host name or port.") from None
    if parts.scheme not in _PORTS:
        raise ValueError("Only http, https and webcal addresses can be read.")
    if "@" in parts.netloc:
        raise ValueError("The address holds a user name or password, and we pass no login.")
    if len(host) > 253 or not _HOST.fullmatch(host):
        raise ValueError("The address has no valid host name.")
    origin = f"{parts.scheme}://[{host}]" if ":" in host else f"{parts.scheme}://{host}"
    if port not in (None, _PORTS[parts.scheme]):
        origin += f":{port}"
    target = (_without_dots(path) or "/") + (f"?{query}" if query else "")
    return Address(origin + target, origin, host.removeprefix("www."), host, target)
