"""Django's templates, but `{{ 1.5 }}` is 1.5 in every language, as a drawing or an address needs.

A number or a date for people goes through a filter of `games/lib/words/formats.py`.
"""

from typing import Any

from django.http import HttpRequest
from django.template.backends import django
from django.template.context import make_context
from django.utils.safestring import SafeString


class Template(django.Template):
    def render(self, context: Any = None, request: HttpRequest | None = None) -> SafeString:
        return self.template.render(make_context(context, request, use_l10n=False))


class Templates(django.DjangoTemplates):
    def from_string(self, template_code: str) -> Template:
        return Template(self.engine.from_string(template_code), self)

    def get_template(self, template_name: str) -> Template:
        return Template(super().get_template(template_name).template, self)
