"""The loops of a page. Django's templates spend most of a request on them; Jinja's are far quicker.

Fragments hold no text of their own, so every string stays where makemessages finds it.
"""

from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe
from jinja2 import Environment, PackageLoader, StrictUndefined

register = template.Library()


def _escaped(value: object) -> str:
    text = str(value)
    return escape(text) if "&" in text or "<" in text or ">" in text or '"' in text or "'" in text else text


_fragments = Environment(
    loader=PackageLoader("dogdays.web.calendar", "fragments"),
    finalize=_escaped,  # every value, with no way around it, and far quicker than `autoescape`
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_fragments.globals.clear()  # none is used, and each rendering would copy them


@register.simple_tag
def fragment(file: str, **context: object) -> SafeString:
    return mark_safe(_fragments.get_template(f"{file}.jinja").render(context))
