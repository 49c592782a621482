"""A board's rows, as HTML and packed for the feed. A template's loop is too slow here."""

from html import escape
from typing import NamedTuple

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import int_to_base36
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from games.engine.cards import DECK
from games.models import Attempt
from games.templatetags.cards import clock
from leaderboards.models import Total
from leaderboards.ranking.boards import Standing

register = template.Library()

_PROGRESS = '<progress max="52" value="{}" aria-hidden="true"></progress>'


class Score(NamedTuple):
    figure: str
    notes: list[str]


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


@register.simple_tag
def rows(standings: list[Standing], you: object, versus: object) -> SafeString:
    """`boards/rows.js` builds the same from the feed. The ids let htmx give focus back."""
    replay = escape(gettext("Replay"))
    medals = {
        "gold": gettext("Gold medal"),
        "silver": gettext("Silver medal"),
        "bronze": gettext("Bronze medal"),
    }
    items = []
    for rank, row in standings:
        (figure, notes), link, progress = score_of(row), "", ""
        if isinstance(row, Attempt):
            if medal := getattr(row, "medal", None):
                title = escape(medals[medal])
                figure = f'<i data-medal="{medal}" role="img" title="{title}"></i>{figure}'
            if row.pk != versus:
                to = reverse("compare", args=[versus, row.pk]) if versus else row.get_absolute_url()
                link = f' id="r{row.pk}" href="{to}" title="{replay}"'
            if row.is_running:
                progress = _PROGRESS.format(row.cleared)
        own = ' class="you"' if row.player_id == you else ""
        small = "".join(f"<small>{escape(note)} </small>" for note in notes)
        items.append(
            f'<li data-player="{row.player_id}"{own}><b>{rank}</b>'
            f'<a class="name" dir="auto" translate="no" id="p{row.pk}"'
            f' href="{row.player.get_absolute_url()}">{escape(row.player.username)}</a>'
            f'<a class="score"{link}>{small}<span>{figure}</span></a>{progress}</li>'
        )
    return SafeString(f'<ol class="rows">{"".join(items)}</ol>')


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
