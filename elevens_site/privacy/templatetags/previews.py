from html import unescape

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.html import format_html

register = template.Library()

_TAGS = """<title>{title}</title>
  <meta property="og:title" content="{title}">
  <meta property="og:type" content="website">
  <meta property="og:image" content="{picture}">
  <meta name="twitter:card" content="summary_large_image">"""


@register.simple_block_tag(takes_context=True)
def title_and_preview(context: template.Context, content: str) -> str:
    """The page's title, and Open Graph. Every page has one picture, so none can show a deal."""
    picture = _origin(context.get("request")) + static("site/preview.png")
    return format_html(_TAGS, title=unescape(content.strip()), picture=picture)


def _origin(request: HttpRequest | None) -> str:
    """Never from the Host header, because one visitor's page may be served to the next."""
    if settings.SITE_URL or request is None:
        return str(settings.SITE_URL)
    host, port = request.META["SERVER_NAME"], request.META["SERVER_PORT"]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
