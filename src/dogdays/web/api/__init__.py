"""The JSON API: one NinjaAPI, a router a subject."""

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import ValidationError

from dogdays.web.api import pushing, reading

api = NinjaAPI(
    title="dogdays",
    version="1",
    description="Dog events. Wherever you show one, name its sources and link to them.",
    urls_namespace="api",
    docs_url=None,  # the interactive page would load scripts from a third party
)
api.add_router("", reading.router)
api.add_router("", pushing.router)


@api.exception_handler(ValidationError)
def bad_parameter(request: HttpRequest, error: ValidationError) -> HttpResponse:
    """As one sentence, like every other refusal."""
    detail = " ".join(f"{each['loc'][-1]}: {each['msg']}." for each in error.errors)
    return api.create_response(request, {"detail": detail}, status=400)
