"""What every page of the console has in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps

from django.contrib import messages
from django.contrib.auth.decorators import user_passes_test
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.views.decorators.cache import never_cache

View = Callable[..., HttpResponseBase]


def private(view: View) -> View:
    """In English throughout, and kept by no cache or search engine."""

    @never_cache
    @wraps(view)
    def respond(request: HttpRequest, **arguments: object) -> HttpResponseBase:
        with translation.override("en"):
            response = view(request, **arguments)
        response["Content-Language"], response["X-Robots-Tag"] = "en", "noindex"
        return response

    return respond


def staff_only(view: View) -> View:
    return private(user_passes_test(lambda user: user.is_active and user.is_staff)(view))


def staff_name(request: HttpRequest) -> str:
    return request.user.get_username()


@contextmanager
def telling_refusals(request: HttpRequest) -> Iterator[None]:
    """The functions behind the console refuse with a ValueError in plain words."""
    try:
        yield
    except ValueError as error:
        messages.error(request, str(error))
