import segno
from django import template
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from leaderboards.ranking.boards import Board, Place

register = template.Library()

_MEDALS = {"gold": _("Gold medal"), "silver": _("Silver medal"), "bronze": _("Bronze medal")}


@register.simple_tag
def medal_mark(medal: str | None) -> str:
    if not medal:
        return ""
    return format_html('<i data-medal="{}" role="img" title="{}"></i>', medal, _MEDALS[medal])


@register.simple_tag
def period(board: Board) -> SafeString:
    """A page at an address like today's loads afresh when its feed names a later period."""
    return format_html('<span id="period" data-period="{}" hidden></span>', board.when)


@register.simple_tag
def your_place(place: Place | None, revision: int | None = None) -> SafeString:
    """Not a template, because the feed makes one for every racer twice a second.

    Anyone may ask for any row, so this never says why one is off the board. When `data-listing`
    changes, the owner's page asks.
    """
    if place is None:
        return format_html(
            '<p id="your-place" data-state="" data-listing="unlisted{}"></p>', revision or ""
        )
    return format_html(
        '<p id="your-place" data-state="{}" data-listing="listed">'
        "You are <b>{}</b> of {}<span>{}</span></p>",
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
