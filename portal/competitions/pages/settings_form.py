from typing import Any

from django import forms
from django.utils import timezone

from portal.competitions.models import Competition
from portal.competitions.pages.fields import LengthField, MomentField, NumbersField
from portal.competitions.setup import CHANGEABLE_WHILE_RUNNING
from portal.competitions.terms import usual_settings
from portal.matches.time_controls import USUAL_CLOCKS, Clock, ClockKind
from portal.records.editions import offered_editions

Kind = Competition.Kind
TABLE, NO_CLOCK = "table", "none"

FORMAT: dict[str, list[str]] = {
    Kind.LEAGUE: ["division_size", "tier_widths", "promoted", "cycles", "waves", "repeats"],
    Kind.LADDER: ["reach", "open_challenges", "drop_rungs"],
    Kind.SWISS: ["round_count", "final_table"],
    Kind.ROUND_ROBIN: ["cycles"],
    Kind.KNOCKOUT: ["advance"],
}
TIMING: dict[str, list[str]] = {
    Kind.LEAGUE: ["round_break", "season_break"],
    Kind.LADDER: ["answer_within", "rematch_after", "idle_after", "ends_at"],
}
POINTS: dict[str, list[str]] = {
    Kind.LEAGUE: ["points", "short_points"],
    Kind.SWISS: ["points", "short_points", "bye_points"],
    Kind.ROUND_ROBIN: ["points", "short_points", "bye_points"],
}


def whole(label: str, help_text: str = "", *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text=help_text, required=required, min_value=0, max_value=10_000
    )


def flag(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


class SettingsForm(forms.Form):
    """Shows the settings that this kind has, and once it runs only those that can still change."""

    name = forms.CharField(max_length=80)
    description = forms.CharField(
        max_length=2000, required=False, widget=forms.Textarea({"rows": 2})
    )
    seats = forms.TypedChoiceField(label="Players at a table", coerce=int)
    pace = forms.ChoiceField(label="How it is played")
    starts_at = MomentField(label="Start", required=False)

    division_size = whole("Players in a division", "At most. Sizes differ by no more than one.")
    tier_widths = NumbersField(
        whole=True,
        label="Divisions in each tier",
        widget=forms.TextInput({"placeholder": "1"}),
        help_text="From the top; the last number repeats. 1/2/4 makes a pyramid.",
    )
    promoted = whole("Promoted from each division", "As many are relegated as make room for them.")
    cycles = whole("Cycles", "Two cycles play the whole fixture list twice.")
    waves = whole("Waves", "With 1, all of a season's games start together.")
    repeats = flag("Open the next season when this one ends")
    reach = whole("Reach", "How many rungs up a player may challenge.")
    open_challenges = whole("Open challenges for each player", "Made or received, until finished.")
    drop_rungs = whole("Rungs dropped", "For ignoring a challenge, or being idle.")
    round_count = whole("Rounds", "Leave it empty to suit the number of entrants.", required=False)
    final_table = flag("End with a final table of the leaders")
    advance = forms.TypedChoiceField(
        label="Who goes on", coerce=int, choices=[(1, "The winner"), (2, "The top two")]
    )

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
    round_break = LengthField(label="Break between rounds")
    season_break = LengthField(label="Time to reconfirm between seasons")
    check_in = LengthField(
        label="Check-in", help_text="How long before the start it opens. With 0 there is none."
    )
    answer_within = LengthField(label="Time to accept a challenge")
    rematch_after = LengthField(label="Wait before a rematch")
    idle_after = LengthField(label="Idleness before a drop", help_text="With 0, nobody drops.")
    ends_at = MomentField(label="End", required=False, help_text="Leave it empty to run on.")

    points = NumbersField(
        label="Points by place",
        help_text="Usually 10/6/3/1 for four, 10/5/1 for three, 1/0 for two.",
    )
    short_points = NumbersField(
        label="At a table one player short", help_text="Usually 10/5/1 for three, 10/1 for two."
    )
    bye_points = forms.FloatField(
        label="For a bye", required=False, help_text="Usually 5, or a win in a two-seat Swiss."
    )

    capacity = whole("Cap on entrants", "Those past it join a waiting list.", required=False)
    seeding = forms.ChoiceField(choices=Competition.Seeding.choices)
    rated = flag("Rated", "Online games count for the club and the site; others for the club.")
    allow_bots = flag("Bots may enter")

    entrants = forms.IntegerField(label="Entrants you expect", required=False, initial=16)

    def __init__(self, competition: Competition, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.competition = competition
        game, kind = competition.rules, competition.kind
        self.clocks = self._clocks()
        paces = [(key, f"Online. {clock or 'No clock'}") for key, clock in self.clocks.items()]
        self._offer("pace", [*paces, (TABLE, "Over the table, with the cardboard game")])
        self._offer("seats", [(count, str(count)) for count in game.seat_counts if count > 1])
        self.fields["starts_at"].help_text = (
            f"In your time zone, {timezone.get_current_timezone_name()}. Leave it empty to "
            + ("open it now." if competition.is_ladder else "start it yourself.")
        )
        self.options = {f"option_{each.id}": each for each in competition.game_options()}
        for name, option in self.options.items():
            self.fields[name] = flag(option.label, option.help)
        if len(editions := offered_editions(game)) > 1:
            self.fields["edition"] = forms.ChoiceField(choices=[(e.id, e.name) for e in editions])

        sections = {
            "": ["name", "description", "seats", "pace", "starts_at"],
            "Format": FORMAT[kind],
            "Timing": [
                "round_length",
                "unfinished",
                *TIMING.get(kind, ["round_break", "check_in"]),
            ],
            "Points": POINTS.get(kind, []),
            "Entries and options": [
                *("capacity", "seeding", "rated", "allow_bots", "edition"),
                *self.options,
            ],
        }
        shown = {name for names in sections.values() for name in names}
        shown = shown | {"entrants"} if competition.is_open else shown & CHANGEABLE_WHILE_RUNNING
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
            for key, clock in USUAL_CLOCKS.items()
            if clock.kind == ClockKind.DAYS or self.competition.is_tournament
        }
        clocks[NO_CLOCK] = None
        if self.competition.clock not in clocks.values():
            clocks["own"] = self.competition.clock
        return clocks

    def _initial(self) -> dict[str, Any]:
        competition = self.competition
        initial = {name: getattr(competition, name, None) for name in self.fields}
        initial |= {name: each.id in competition.options for name, each in self.options.items()}
        initial["edition"] = competition.edition_id or competition.rules.edition.id
        if competition.pk is None:
            pace = "live" if competition.is_tournament else "days"
            return initial | {"pace": pace, "bye_points": None, "entrants": 16}
        pace = next(key for key, clock in self.clocks.items() if clock == competition.clock)
        # Usual values are shown as empty, so that they follow a change of seats or pace.
        for name, value in usual_settings(competition).items():
            if initial.get(name) == value and competition.is_open:
                initial[name] = None
        entrants = max(competition.entries.active().count(), 2)
        return initial | {
            "pace": TABLE if competition.over_the_table else pace,
            "entrants": entrants,
        }
