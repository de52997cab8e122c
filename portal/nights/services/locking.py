"""The lock under which a night, its answers, its attendance and its tables are changed."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from portal.accounts.models import Player
from portal.clubs.services.membership import require_organiser
from portal.core.exceptions import Conflict
from portal.nights.models import Night


@contextmanager
def locked(night: Night) -> Iterator[None]:
    """Reload `night`, with its series, under its row lock."""
    rows = Night.objects.select_for_update(no_key=True, of=["self"]).select_related("series__club")
    with transaction.atomic():
        try:
            night.refresh_from_db(from_queryset=rows)
        except Night.DoesNotExist:
            raise Conflict("This night is no longer planned.") from None
        yield


@contextmanager
def locked_to_run(night: Night, actor: Player | None) -> Iterator[None]:
    """As `locked`, for an organiser who runs the night, which begins some hours before it."""
    require_organiser(night.club, actor)
    with locked(night):
        if not night.can_be_run:
            why = "is called off" if night.called_off else "is not until another day"
            raise Conflict(f"{night} {why}.", "not_tonight")
        yield
