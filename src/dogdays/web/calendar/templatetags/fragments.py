"""The loops of a page. Django's templates spend most of a request on them; Jinja's take a tenth of that.

Fragments hold no text of their own, so every string stays where makemessages finds it.
"""

from django import template
from django.utils.safestring import SafeString, mark_safe
from jinja2 import Environment, PackageLoader, StrictUndefined

register = template.Library()
_fragments = Environment(
    loader=PackageLoader("dogdays.web.calendar", "fragments"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@register.simple_tag
def fragment(file: str, **context: object) -> SafeString:
    return mark_safe(_fragments.get_template(f"{file}.jinja").render(context))
