"""What the base template needs on every page."""

from functools import cache
from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest
from django.urls import get_script_prefix, reverse
from django.utils.translation import get_language


@cache
def _path(route: str, prefix: str) -> str:
    return reverse(route)


def path_of(route: str) -> str:
    """`reverse` for a route without arguments, which a list page needs ten times."""
    return _path(route, get_script_prefix())


def absolute(path: str) -> str:
    """An address on this installation, as configured and never as the Host header says."""
    return f"{settings.DOGDAYS.url.rstrip('/')}{path}"


def _information_page(code: str) -> str:
    page: str = settings.DOGDAYS.information_page
    own = page.removeprefix(absolute("/"))
    return page if own == page else f"/{code}/{own}"


def site(request: HttpRequest) -> dict[str, object]:
    query = request.GET.copy()
    query.pop("lang", None)
    here = quote(request.path_info) + (f"?{query.urlencode()}" if query else "")
    current = get_language()
    return {
        "site": {
            "name": settings.DOGDAYS.site_name,
            "url": absolute(""),
            "contact": settings.DOGDAYS.contact,
            "information_page": _information_page(current),
            "language": current,
            "languages": [
                {"code": code, "name": name, "url": f"/{code}{here}", "current": code == current}
                for code, name in settings.LANGUAGES
            ],
        }
    }
