"""The forms that enter a game's result, or rule on it."""

from typing import Any

from django import forms

from engine.results import places_by
from portal.competitions.forms.actions import ActionForm, ReasonForm
from portal.competitions.models import Fixture, Side
from portal.competitions.services.claims import CONTRADICTION, Claim, RankBy
from portal.core.exceptions import Refusal

PARTS = ("score", "place", "forfeit")


class ReportForm(ActionForm):
    """A score, a place and a forfeit box for each side."""

    def add_fields(self) -> None:
        super().add_fields()
        fixture: Fixture = self.subject
        self.sides = list(fixture.sides.all())
        has_result = fixture.has_result or fixture.status == Fixture.Status.REPORTED
        # Where the scores alone give the places, correcting a score should be enough.
        scores = [side.score for side in self.sides if side.place and side.score is not None]
        follow_scores = places_by(scores) == tuple(s.place for s in self.sides if s.place)
        places = [(place, str(place)) for place in range(1, len(self.sides) + 1)]
        for side in self.sides:
            self.fields[f"score_{side.seat}"] = forms.IntegerField(
                required=False,
                initial=side.score,
                widget=forms.NumberInput({"aria-label": f"Score of {side}"}),
            )
            self.fields[f"place_{side.seat}"] = forms.TypedChoiceField(
                required=False,
                coerce=int,
                empty_value=None,
                choices=[("", "By score"), *places],
                initial=None if follow_scores else side.place,
                widget=forms.Select({"aria-label": f"Place of {side}"}),
            )
            self.fields[f"forfeit_{side.seat}"] = forms.BooleanField(
                required=False,
                initial=side.absent or (has_result and side.place is None),
                widget=forms.CheckboxInput({"aria-label": f"{side} forfeits"}),
            )

    def rows(self) -> list[tuple[Side, list[forms.BoundField]]]:
        return [(side, [self[f"{part}_{side.seat}"] for part in PARTS]) for side in self.sides]

    def arguments(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        claims = [
            Claim(**{part: data.pop(f"{part}_{side.seat}") for part in PARTS})
            for side in self.sides
        ]
        return {**data, "seats": claims}


class RulingForm(ReasonForm):
    """Sends back the version of the game that the organiser saw, so a stale form is refused."""

    version = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def add_fields(self) -> None:
        self.fields["version"].initial = self.subject.version

    def show_refusal(self, refusal: Refusal) -> None:
        super().show_refusal(refusal)
        if refusal.code == "stale":
            # The refusal says what has changed, so sending the form again is an informed choice.
            current = Fixture.objects.values_list("version", flat=True).get(pk=self.subject.pk)
            self.data = {**dict(self.data.items()), "version": current}
            self.add_error(None, "Nothing was saved. To go ahead all the same, send this again.")


class ResultForm(ReportForm, RulingForm):
    rank_by = forms.ChoiceField(
        label="Which should decide?",
        required=False,
        choices=RankBy.choices,
        widget=forms.RadioSelect,
    )

    def asks_ranking(self) -> bool:
        return self.has_error("__all__", CONTRADICTION) or bool(self["rank_by"].data)
