"""The JSON API: one NinjaAPI, a router a subject."""

from ninja import NinjaAPI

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
