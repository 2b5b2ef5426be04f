"""Pages of a long list."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest


def page_of(request: HttpRequest, items: Sequence[Any] | QuerySet[Any, Any], size: int) -> "Page[Any]":
    """A page that does not exist, as after deciding its last items, gives the nearest one."""
    return Paginator(items, size).get_page(request.GET.get("page"))
