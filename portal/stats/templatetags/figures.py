from django import template

from portal.stats.tables import BLANK

register = template.Library()


@register.filter
def figure(value: float | None, form: str) -> str:
    """A number in one of Python's formats, or a dash where there is none."""
    return BLANK if value is None else format(value, form)
