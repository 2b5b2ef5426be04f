"""The JSON API: one NinjaAPI, a router a subject."""

from ninja import NinjaAPI

api = NinjaAPI(title="dogdays", version="1", urls_namespace="api", docs_url=None)
