"""Form fields for the settings of competitions."""

from datetime import UTC, datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from portal.competitions.durations import DAY, HOUR, MINUTE

UNITS = {"days": DAY, "hours": HOUR, "minutes": MINUTE}


def integer_field(label: str, help_text: str = "", *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text=help_text, required=required, min_value=0, max_value=10_000
    )


def checkbox_field(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


class LengthInput(forms.MultiWidget):
    def __init__(self) -> None:
        number = forms.NumberInput({"min": 0, "aria-label": "How many", "class": "length"})
        unit = forms.Select({"aria-label": "Unit", "class": "length"}, [(u, u) for u in UNITS])
        super().__init__([number, unit])

    def decompress(self, value: timedelta | None) -> list[Any]:
        if not value:
            return [None, "days"] if value is None else [0, "minutes"]
        unit = next((name for name, size in UNITS.items() if not value % size), "minutes")
        return [value // UNITS[unit], unit]


class LengthField(forms.MultiValueField):
    """A length of time, as a number and a unit."""

    widget = LengthInput

    def __init__(self, **kwargs: Any) -> None:
        number = forms.IntegerField(min_value=0, max_value=10**6, required=False)
        unit = forms.ChoiceField(choices=[(name, name) for name in UNITS], required=False)
        super().__init__([number, unit], require_all_fields=False, **kwargs)

    def compress(self, parts: list[Any]) -> timedelta | None:
        if parts and parts[0] is not None:
            return int(parts[0]) * UNITS[parts[1] or "days"]
        if self.required:
            raise forms.ValidationError(self.error_messages["required"])
        return None


class NumbersField(forms.CharField):
    """A short list, written as 10/6/3/1 or with commas or spaces."""

    def __init__(self, *, whole: bool = False, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
        self.number = forms.IntegerField() if whole else forms.FloatField()

    def prepare_value(self, value: Any) -> Any:
        return "/".join(f"{each:g}" for each in value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        words = (super().to_python(value) or "").replace("/", " ").replace(",", " ").split()
        if len(words) > 20:
            raise forms.ValidationError("That is too many numbers.")
        return [self.number.clean(word) for word in words]


class MomentField(forms.DateTimeField):
    """A date and time in the zone of the person who fills it in."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        """A time that comes twice when the clocks go back is taken as the first."""
        try:
            return super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            typed: datetime = (error.params or {})["datetime"]
        moment = timezone.make_aware(typed).astimezone(UTC)
        if timezone.make_naive(moment) != typed:
            raise forms.ValidationError("The clocks go forward over that time. Choose another.")
        return moment
