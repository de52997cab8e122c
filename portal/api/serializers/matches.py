"""Serializers for matches, chat and mutes.

Those for responses only describe them in the schema: `portal.matches.payloads` builds the data.
"""

from typing import Any

from rest_framework import serializers as s

from portal.api.serializers.fields import GameField
from portal.matches.models import Match
from portal.matches.time_controls import ClockKind


class ClockSerializer(s.Serializer[Any]):
    kind = s.ChoiceField(ClockKind.choices)
    bank = s.IntegerField(help_text="In seconds.")
    increment = s.IntegerField(default=0, help_text="Seconds added for each turn.")
    paused = s.BooleanField(read_only=True)


class NewMatchSerializer(s.Serializer[Any]):
    game = GameField()
    seats = s.ListField(
        child=s.CharField(allow_null=True, max_length=40),
        max_length=16,
        help_text='Names of accounts, bots such as "bot:easy", and null for an open seat.',
    )
    rated = s.BooleanField(
        default=False, help_text="A game that would count on no list or board is made unrated."
    )
    private = s.BooleanField(default=False)
    options = s.DictField(child=s.BooleanField(), required=False, allow_null=True)
    edition = s.CharField(required=False, allow_null=True, help_text="An edition's id or name.")
    clock = ClockSerializer(required=False, allow_null=True)


class UndoSerializer(s.Serializer[Any]):
    step = s.IntegerField(help_text="The match's `step`, as you last saw it.")


class MoveSerializer(UndoSerializer):
    move = s.CharField(help_text="An id from the match's `moves`.")


class OrderChangeSerializer(s.Serializer[Any]):
    order = s.CharField(help_text="An id from the match's `orders`.")
    active = s.BooleanField(default=True)


class MatchQuerySerializer(s.Serializer[Any]):
    game = GameField(required=False)
    status = s.ChoiceField(Match.Status.choices, required=False)
    player = s.CharField(required=False, help_text="The name of someone with a seat.")
    waiting_for = s.ChoiceField(["me"], required=False, help_text="Your invitations and turns.")


class OfferSerializer(s.Serializer[Any]):
    id = s.CharField()
    label = s.CharField()  # type: ignore[assignment]
    detail = s.CharField()
    clicks = s.ListField(child=s.CharField())
    tray = s.CharField()
    confirm = s.CharField()
    suggested = s.BooleanField()


class OrderSerializer(OfferSerializer):
    active = s.BooleanField()


class PlannedMoveSerializer(s.Serializer[Any]):
    id = s.CharField()
    label = s.CharField()  # type: ignore[assignment]
    detail = s.CharField()
    confirm = s.CharField()


class SitterSerializer(s.Serializer[Any]):
    name = s.CharField()
    label = s.CharField()  # type: ignore[assignment]
    url = s.CharField()
    bot = s.BooleanField()
    joined = s.BooleanField()
    left = s.BooleanField()
    time_left = s.FloatField(allow_null=True, help_text="In seconds.")
    clock_running = s.BooleanField()


class LogLineSerializer(s.Serializer[Any]):
    number = s.IntegerField(help_text="Of the move, shared by all its lines.")
    seat = s.IntegerField(allow_null=True)
    text = s.CharField(help_text="{2} stands for the name of seat 2.")


class LogQuerySerializer(s.Serializer[Any]):
    after = s.IntegerField(source="number__gt", required=False, help_text="A move's number.")
    round = s.IntegerField(required=False)


class MatchSummarySerializer(s.Serializer[Any]):
    id = s.CharField()
    game = GameField()
    edition = s.CharField()
    options = s.DictField(child=s.BooleanField())
    rated = s.BooleanField()
    private = s.BooleanField()
    coached = s.BooleanField(help_text="Its player has had the coach's help.")
    retried = s.BooleanField(help_text="It began from a position of a finished game.")
    clock = ClockSerializer(allow_null=True)
    status = s.ChoiceField(Match.Status.choices)
    round = s.IntegerField()
    seats = s.ListField(child=s.CharField(allow_null=True))
    record = s.CharField(allow_null=True)


class RematchSerializer(s.Serializer[Any]):
    by = s.CharField(allow_null=True, help_text="Who offered it.")
    status = s.ChoiceField(Match.Status.choices)


class MatchSerializer(MatchSummarySerializer):
    version = s.IntegerField(help_text="Rises with every change.")
    seed_hash = s.CharField(help_text="SHA-256 of the seed's 16 bytes.")
    seed = s.CharField(allow_null=True, help_text="In hexadecimal, once nothing depends on it.")
    players = s.ListField(child=SitterSerializer(allow_null=True))
    to_act = s.ListField(child=s.IntegerField())
    rematch = RematchSerializer(allow_null=True, help_text="One that is offered or under way.")
    seat = s.IntegerField(allow_null=True, help_text="Yours.")
    view = s.DictField(allow_null=True)
    prompt = s.CharField()
    moves = OfferSerializer(many=True)
    obstacles = s.DictField(child=s.CharField())
    orders = OrderSerializer(many=True)
    plan = s.ListField(child=PlannedMoveSerializer(many=True), help_text="Your planned turns.")
    can_plan = s.BooleanField()
    step = s.IntegerField(allow_null=True, help_text="Counts your seat's moves and undos.")
    can_undo = s.BooleanField()
    last_move = s.IntegerField(help_text="The number of your latest move in the log.")
    log = LogLineSerializer(many=True, help_text="The latest lines.")


class ChatLineSerializer(s.Serializer[Any]):
    id = s.CharField(read_only=True)
    author = s.CharField(read_only=True)
    text = s.CharField(max_length=500)
    sent_at = s.DateTimeField(read_only=True)


class ChatQuerySerializer(s.Serializer[Any]):
    author = s.CharField(source="author__name", required=False)


class MuteQuerySerializer(s.Serializer[Any]):
    player = s.CharField(source="muted__name", required=False)


class MuteSerializer(s.Serializer[Any]):
    player = s.CharField(max_length=40)
