"""The loops of a page. Django's templates spend most of a request on them; Jinja's are far quicker.

Fragments hold no text of their own, so every string stays where makemessages finds it.
"""

from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe
from jinja2 import Environment, PackageLoader, StrictUndefined

register = template.Library()
_fragments = Environment(
    loader=PackageLoader("dogdays.web.calendar", "fragments"),
    # Every value is escaped, with no way around it, in half the time that `autoescape` takes.
    finalize=lambda value: escape(str(value)),
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@register.simple_tag
def fragment(file: str, **context: object) -> SafeString:
    return mark_safe(_fragments.get_template(f"{file}.jinja").render(context))
