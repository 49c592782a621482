"""Times that a page's scripts keep up. A sentence takes one whole, as a placeholder."""

from datetime import UTC, datetime

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timeuntil

register = template.Library()


@register.simple_tag
def countdown(moment: datetime, left_ms: int) -> SafeString:
    return format_html('<b data-countdown-ms="{}" role="timer">{}</b>', left_ms, timeuntil(moment))


@register.simple_tag
def timer(until: datetime, since: datetime | None = None) -> SafeString:
    """For `rooms/clocks.js`. It stands still before `since`."""
    return format_html(
        '<b role="timer" translate="no" data-until="{}" data-from="{}"></b>',
        until.isoformat(),
        since.isoformat() if since else "",
    )


@register.simple_tag
def local_time(moment: datetime) -> SafeString:
    return format_html(
        '<time datetime="{}" data-local-time>{} UTC</time>',
        moment.isoformat(),
        f"{moment.astimezone(UTC):%H:%M}",
    )
