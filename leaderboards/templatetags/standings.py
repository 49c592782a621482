from typing import NamedTuple

import segno
from django import template
from django.utils.html import format_html
from django.utils.http import int_to_base36
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.engine.cards import DECK
from games.lib.words.formats import number, ordinal
from games.models import Attempt
from games.templatetags.cards import clock
from leaderboards.models import Total
from leaderboards.ranking.boards import Board, Place, Standing

register = template.Library()

_MEDALS = {"gold": _("Gold medal"), "silver": _("Silver medal"), "bronze": _("Bronze medal")}


class Score(NamedTuple):
    figure: str
    notes: list[str]


@register.filter
def score_of(row: Attempt | Total) -> Score:
    if isinstance(row, Total):
        # Translators: Races won, out of races played.
        wins = gettext("%(won)d of %(played)d won") % {"won": row.won, "played": row.played}
        return Score(str(row.points), [wins])
    # Translators: A very fast time that waits for a second race to prove it.
    notes = [gettext("unconfirmed")] if row.unconfirmed_ms else []
    if row.undos:
        notes.append(ngettext("%(n)d undo", "%(n)d undos", row.undos) % {"n": row.undos})
    if row.cleared == len(DECK):
        return Score(clock(row.ms), notes)
    return Score(f"{row.cleared}/{len(DECK)}", notes if row.is_running else [*notes, clock(row.ms)])


@register.filter
def looks(row: Attempt | Total) -> tuple[object, ...]:
    """All that a row's part of a board is drawn from."""
    fields = (value for name, value in vars(row).items() if not name.startswith("_"))
    return (type(row), row.player.username, *fields)


@register.simple_tag
def medal_mark(medal: str | None) -> str:
    if not medal:
        return ""
    return format_html('<i data-medal="{}" role="img" title="{}"></i>', medal, _MEDALS[medal])


@register.simple_tag
def packed_rows(standings: list[Standing]) -> SafeString:
    """For the feed: a line for each row, a fifth the size of its HTML. `rows.js` unpacks them.

    A line is the two ids in base 36, a mark and the figure, the name, and any notes. The rank comes
    first, unless it is the next one.
    """
    lines, last_rank = [], 0
    for rank, row in standings:
        figure, notes = score_of(row)
        ids = [int_to_base36(row.player_id)]
        if isinstance(row, Attempt):
            ids.append(int_to_base36(row.pk))
            figure = ("+" if row.is_running else (getattr(row, "medal", None) or "")[:1]) + figure
        leap = "" if rank == last_rank + 1 else f"{rank}."
        lines.append("\t".join([leap + " ".join(ids), figure, row.player.username, *notes]))
        last_rank = rank
    return format_html("<ol data-packed>{}</ol>", "\n".join(lines))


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
