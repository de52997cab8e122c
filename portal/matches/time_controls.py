"""The clock settings that a match can have."""

from dataclasses import astuple, dataclass

from django.db import models

from portal.core.exceptions import Refusal

MINUTE, HOUR, DAY = 60, 3600, 86400


class ClockKind(models.TextChoices):
    LIVE = "live"
    DAYS = "days"


@dataclass(frozen=True, slots=True)
class Clock:
    """A starting `bank` of seconds for each player, and an `increment` added for each turn.

    On a clock of days, the increment never raises the time left above the bank.
    """

    kind: str
    bank: int
    increment: int = 0

    def __post_init__(self) -> None:
        if self.kind == ClockKind.LIVE:
            if not (1 <= self.bank <= 4 * HOUR and 0 <= self.increment <= 10 * MINUTE):
                raise Refusal(
                    "A live clock has a bank of up to 4 hours, and adds up to 10 minutes."
                )
        elif self.kind != ClockKind.DAYS:
            raise Refusal("A clock is of the kind live or days.")
        elif not (DAY <= self.bank <= 30 * DAY and 0 <= self.increment <= self.bank):
            raise Refusal("A turn-based bank is of 1 to 30 days, and a turn adds no more.")

    def __str__(self) -> str:
        kind = "Live" if self.kind == ClockKind.LIVE else "Turn-based"
        added = f" + {_duration(self.increment)} a turn" if self.increment else ""
        return f"{kind}: {_duration(self.bank)}{added}"


class Timed(models.Model):
    """A model that stores a clock's settings. `clock` is None where games have no clock."""

    clock_kind = models.CharField(max_length=4, choices=ClockKind, blank=True)
    bank = models.PositiveIntegerField(default=0, help_text="In seconds.")
    increment = models.PositiveIntegerField(default=0, help_text="Seconds added for each turn.")

    class Meta:
        abstract = True

    @property
    def clock(self) -> Clock | None:
        return Clock(self.clock_kind, self.bank, self.increment) if self.clock_kind else None

    @clock.setter
    def clock(self, clock: Clock | None) -> None:
        self.clock_kind, self.bank, self.increment = astuple(clock) if clock else ("", 0, 0)


CLOCK_PRESETS = {
    "quick": Clock(ClockKind.LIVE, 5 * MINUTE, 20),
    "live": Clock(ClockKind.LIVE, 20 * MINUTE, 45),
    "days": Clock(ClockKind.DAYS, 3 * DAY, 12 * HOUR),
    "slow": Clock(ClockKind.DAYS, 7 * DAY, DAY),
}


def _duration(seconds: int) -> str:
    units = ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second"))
    size, unit = next(each for each in units if seconds % each[0] == 0)
    return f"{seconds // size} {unit}{'' if seconds == size else 's'}"
