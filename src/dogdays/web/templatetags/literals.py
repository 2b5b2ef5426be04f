"""Django's `translate`, `static` and `url`, for a page that is asked for often.

Given one quoted word, each works out its text once. Load this after `i18n`, whose tag it replaces.
"""

from collections.abc import Callable
from functools import partial

from django.template import Context, Library, Node, defaulttags
from django.template.base import Parser, Token
from django.templatetags import i18n, static
from django.urls import get_script_prefix
from django.utils.translation import get_language

register = Library()


class _Literal(Node):
    def __init__(self, node: Node, varies_with: Callable[[], str | None]) -> None:
        self._node, self._varies_with = node, varies_with
        self._texts: dict[str | None, str] = {}

    def render(self, context: Context) -> str:
        key = self._varies_with()
        return self._texts.get(key) or self._texts.setdefault(key, self._node.render(context))


def _compile(
    tag: Callable[[Parser, Token], Node], varies_with: Callable[[], str | None], parser: Parser, token: Token
) -> Node:
    node, (_, word, *more) = tag(parser, token), token.split_contents()
    return _Literal(node, varies_with) if not more and word[0] == word[-1] in "'\"" else node


register.tag("translate", partial(_compile, i18n.do_translate, get_language))
register.tag("url", partial(_compile, defaulttags.url, get_script_prefix))
register.tag("static", partial(_compile, static.do_static, str))
