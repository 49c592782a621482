import segno
from django import template
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.html import format_html
from django.utils.safestring import SafeString

from leaderboards.boards import Place

register = template.Library()


@register.simple_tag
def your_place(place: Place | None) -> SafeString:
    """Not a template, because the feed makes one for every racer twice a second."""
    if place is None:
        return SafeString('<p id="your-place" data-state=""></p>')
    return format_html(
        '<p id="your-place" data-state="{}">You are <b>{}</b> of {}<span>{}</span></p>',
        place.rank,
        ordinal(place.rank),
        f"{place.of:,}",
        f", ahead of {place.percentile}% of the rest" if place.of > 1 else "",
    )


@register.simple_tag
def qr_code(url: str) -> SafeString:
    code = segno.make_qr(url)
    return SafeString(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))


@register.filter
def spaced(code: str) -> str:
    return " ".join(code[start : start + 4] for start in range(0, len(code), 4))
