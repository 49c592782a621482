"""`{% kept a b %}…{% endkept %}` draws its part once for each language and each `a` and `b`.

The part must depend on nothing else. Django's `cache` tag hashes and pickles, which costs about as
much as drawing the parts that this is for.
"""

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.translation import get_language

register = template.Library()

MOST_VERSIONS = 200


class Kept(template.Node):
    def __init__(self, nodelist: NodeList, keys: list[FilterExpression]) -> None:
        self.nodelist, self.keys = nodelist, keys
        self.versions: dict[tuple[object, ...], str] = {}

    def render(self, context: template.Context) -> str:
        key = (get_language(), *(each.resolve(context) for each in self.keys))
        if (text := self.versions.get(key)) is None:
            if len(self.versions) >= MOST_VERSIONS:
                self.versions.clear()
            text = self.versions[key] = self.nodelist.render(context)
        return text


@register.tag
def kept(parser: Parser, token: Token) -> Kept:
    nodelist = parser.parse(["endkept"])
    parser.delete_first_token()
    return Kept(nodelist, [parser.compile_filter(key) for key in token.split_contents()[1:]])
