from django import template

register = template.Library()


@register.filter
def target(ms: int) -> str:
    """A time to beat, in whole seconds. It rounds down, so that beating it is always enough."""
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{minutes}:{seconds:02}"
