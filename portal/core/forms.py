"""Joins forms to services, which refuse a request by raising `Refusal`."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms

from portal.core.exceptions import Forbidden, Refusal


@contextmanager
def refusals_shown_on(form: forms.BaseForm) -> Iterator[None]:
    """Turn a refusal into an error on the form, so that nothing typed is lost."""
    try:
        yield
    except Forbidden:
        raise
    except Refusal as refusal:
        form.add_error(None, forms.ValidationError(refusal.detail, refusal.code))
