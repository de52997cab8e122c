"""A template filter for numbers that may be missing."""

from django import template

from portal.listings.tables import BLANK

register = template.Library()


@register.filter
def figure(value: float | None, form: str) -> str:
    """Format a number with a Python format spec, or give a dash for None."""
    return BLANK if value is None else format(value, form)
