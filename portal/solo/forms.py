"""The filters of the solo boards, which the API accepts too."""

import datetime as dt
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games import AnyGame
from portal.core.exceptions import Refusal
from portal.listings.forms import Filters, choice, flag, game_from_query
from portal.solo.models import Best, LastTen
from portal.solo.queries.boards import BEST_FIRST, HIGHEST_MEAN_FIRST, ranked, solo_games
from portal.solo.queries.daily import today


class LastTenFilters(Filters):
    edition = choice("Edition", "An edition's id or name. By default, the current one.")
    bots = flag("Bots' board", "The bots' own board.")

    def prepare(self) -> None:
        self.offer_editions()

    def board(self) -> QuerySet[Any]:
        """Return the ranked board that the filters select."""
        return ranked(LastTen.objects.filter(self._conditions()), HIGHEST_MEAN_FIRST)

    def _conditions(self) -> Q:
        return Q(edition=self.cleaned_data["edition"], is_bot=self.cleaned_data["bots"])


class BestFilters(LastTenFilters):
    character = choice("Character", "Only games with this character.")
    period = choice("Period", "A year such as 2026, or a month such as 2026-03.")

    field_order = ["character", "period"]

    def prepare(self) -> None:
        super().prepare()
        self.set_choices(
            "character", [("", "Any"), *((c.id, c.label) for c in self.game.characters)]
        )
        self.offer_periods()

    def board(self) -> QuerySet[Any]:
        data = self.cleaned_data
        bests = Best.objects.filter(
            self._conditions(), period=data["period"], character=data["character"]
        )
        return ranked(bests, BEST_FIRST).select_related("record")


def solo_game_from_query(request: HttpRequest) -> AnyGame:
    """Return the game that `?game=` names, and refuse one that has no solo mode."""
    game = game_from_query(request, solo_games())
    if not game.solo_ranks:
        raise Refusal(f"{game.title} has no solo game.", "no_solo")
    return game


class DailyFilters(Filters):
    date = forms.DateField(
        required=False,
        input_formats=["%Y-%m-%d"],
        widget=forms.HiddenInput,
        help_text="A day in UTC. By default, today.",
    )
    bots = flag("Bots' board", "The bots' own board.")

    @property
    def day(self) -> dt.date:
        asked: dt.date | None = self.cleaned_data["date"]
        return asked or today()
