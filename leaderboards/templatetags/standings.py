import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from games.lib.words.formats import number, ordinal
from leaderboards.ranking.boards import Board, Place

register = template.Library()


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
    if place.of > 1:
        # Translators: "You are 3rd of 20, ahead of 89 percent of the rest".
        words = gettext(
            "You are <b>%(place)s</b> of %(all)s<span>, ahead of %(percent)s%% of the rest</span>"
        )
    else:
        words = gettext("You are <b>%(place)s</b> of %(all)s")
    facts = {"place": ordinal(place.rank), "all": number(place.of), "percent": place.percentile}
    return format_html(
        '<p id="your-place" data-state="{}" data-listing="listed">{}</p>',
        place.rank,
        SafeString(words % facts),
    )


@register.simple_tag
def qr_code(url: str) -> SafeString:
    code = segno.make_qr(url)
    title = gettext("QR code")
    return SafeString(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=title))


@register.filter
def spaced(code: str) -> str:
    return " ".join(code[start : start + 4] for start in range(0, len(code), 4))
