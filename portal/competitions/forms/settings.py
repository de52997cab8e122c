"""The form that sets up a competition, or changes its settings."""

from copy import deepcopy
from typing import Any

from django import forms
from django.utils import timezone

from portal.competitions.forms.fields import LengthField, MomentField, checkbox_field, integer_field
from portal.competitions.models import Competition
from portal.competitions.services.setup import changeable_while_running
from portal.matches.time_controls import CLOCK_PRESETS, Clock, ClockKind
from portal.records.editions import offered_editions

TABLE, NO_CLOCK = "table", "none"


class SettingsForm(forms.Form):
    """The common settings and the format's own. Once it runs, only those that can still change."""

    name = forms.CharField(max_length=80)
    description = forms.CharField(
        max_length=2000, required=False, widget=forms.Textarea({"rows": 2})
    )
    seats = forms.TypedChoiceField(label="Players at a table", coerce=int)
    pace = forms.ChoiceField(label="How it is played")
    starts_at = MomentField(label="Start", required=False)

    round_length = LengthField(
        label="Time allowed for a game",
        required=False,
        help_text="Usually 4 hours live and 42 days turn-based; over the table, 7 days for a "
        "tournament and 28 days otherwise. Play moves on as soon as all have finished.",
    )
    unfinished = forms.ChoiceField(
        label="A game unfinished by then",
        required=False,
        choices=[
            ("", "A bot finishes it; over the table, it is void"),
            *Competition.Unfinished.choices,
        ],
    )

    capacity = integer_field(
        "Cap on entrants", "Those past it join a waiting list.", required=False
    )
    seeding = forms.ChoiceField(choices=Competition.Seeding.choices)
    rated = checkbox_field(
        "Rated", "Online games count for the club and the site; others for the club."
    )
    allow_bots = checkbox_field("Bots may enter")

    entrants = forms.IntegerField(label="Entrants you expect", required=False, initial=16)

    def __init__(self, competition: Competition, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.competition = competition
        game, format = competition.rules, competition.format
        self.fields |= {name: deepcopy(each.field) for name, each in format.settings.items()}
        self.clocks = self._clocks()
        paces = [(key, f"Online. {clock or 'No clock'}") for key, clock in self.clocks.items()]
        self._offer("pace", [*paces, (TABLE, "Over the table, with the cardboard game")])
        self._offer("seats", [(count, str(count)) for count in format.seat_counts()])
        self.fields["starts_at"].help_text = (
            f"In your time zone, {timezone.get_current_timezone_name()}. Leave it empty to "
            + ("open it now." if format.starts_when_created else "start it yourself.")
        )
        self.options = {f"option_{each.id}": each for each in competition.game_options()}
        for name, option in self.options.items():
            self.fields[name] = checkbox_field(option.label, option.help)
        if len(editions := offered_editions(game)) > 1:
            self.fields["edition"] = forms.ChoiceField(choices=[(e.id, e.name) for e in editions])

        sections = {
            "": ["name", "description", "seats", "pace", "starts_at"],
            "Format": [],
            "Timing": ["round_length", "unfinished"],
            "Points": [],
            "Entries and options": [
                *("capacity", "seeding", "rated", "allow_bots", "edition"),
                *self.options,
            ],
        }
        for name, setting in format.settings.items():
            if name in sections["Timing"]:  # The format has its own words for a common setting.
                sections["Timing"].remove(name)
            sections[setting.section].append(name)
        shown = {name for names in sections.values() for name in names} - format.hidden_settings
        shown = shown | {"entrants"} if competition.is_open else shown & changeable_while_running()
        self.fields = {name: field for name, field in self.fields.items() if name in shown}
        self.initial = self._initial()
        self.sections = {
            title: fields
            for title, names in sections.items()
            if (fields := [self[name] for name in names if name in self.fields])
        }

    def settings(self) -> dict[str, Any]:
        asked = dict(self.cleaned_data)
        asked.pop("entrants", None)
        if pace := asked.pop("pace", None):
            asked |= {"over_the_table": pace == TABLE, "clock": self.clocks.get(pace)}
        if self.competition.is_open:
            asked["options"] = {each.id: asked.pop(name) for name, each in self.options.items()}
        # A time that was shown without its seconds has not been changed by being sent back.
        for name in ("starts_at", "ends_at"):
            old = getattr(self.competition, name)
            if old and asked.get(name) == old.replace(second=0, microsecond=0):
                del asked[name]
        return asked

    def _offer(self, name: str, choices: list[tuple[Any, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def _clocks(self) -> dict[str, Clock | None]:
        clocks: dict[str, Clock | None] = {
            key: clock
            for key, clock in CLOCK_PRESETS.items()
            if clock.kind == ClockKind.DAYS or self.competition.format.allows_live_clock
        }
        clocks[NO_CLOCK] = None
        if self.competition.clock not in clocks.values():
            clocks["own"] = self.competition.clock
        return clocks

    def _initial(self) -> dict[str, Any]:
        competition = self.competition
        initial = {name: getattr(competition, name, None) for name in self.fields}
        initial |= {name: competition.format.setting(name) for name in competition.format.settings}
        initial |= {name: each.id in competition.options for name, each in self.options.items()}
        initial["edition"] = competition.edition_id or competition.rules.newest_edition.id
        if competition.pk is None:
            pace = "live" if competition.format.allows_live_clock else "days"
            unset = dict.fromkeys(competition.format.usual_settings())
            return initial | unset | {"pace": pace, "entrants": 16}
        pace = next(key for key, clock in self.clocks.items() if clock == competition.clock)
        # Usual values are shown as empty, so that they follow a change of seats or pace.
        for name, value in competition.format.usual_settings().items():
            if initial.get(name) == value and competition.is_open:
                initial[name] = None
        entrants = max(competition.entries.active().count(), 2)
        return initial | {
            "pace": TABLE if competition.over_the_table else pace,
            "entrants": entrants,
        }
