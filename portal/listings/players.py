"""Finds players by name or handle, without revealing the guests of a private club."""

from django.db.models import Q, QuerySet
from django.db.models.functions import Lower
from django.http import Http404

from portal.accounts.models import Player
from portal.accounts.names import caseless, name_key, searchable, tidy
from portal.clubs.models import Club, Membership
from portal.records.models import Record

CLUBMATES_OFFERED = 500


Kind = Player.Kind
SUGGESTIONS = 10


def search_players(viewer: Player | None, text: str) -> QuerySet[Player]:
    """Return the accounts, bots and visible guests whose name contains the text."""
    text = tidy(text)[:80]
    # SQLite's icontains ignores case only for ASCII, so match the case-folded key as well.
    named = Q(name__icontains=text) | Q(key__contains=name_key(text))
    guests = _visible_guests(viewer).values_list("pk", "name")
    if part := searchable(text):
        of_guests = Q(pk__in=[pk for pk, name in guests if part in searchable(name)])
    else:
        of_guests = Q(pk__in=guests.values("pk"))
    listed = (Q(kind__in=[Kind.ACCOUNT, Kind.BOT]) & named) | of_guests
    found: QuerySet[Player] = Player.objects.filter(listed).select_related("user")
    return found.order_by(Lower("name"), "pk")


def find_player(viewer: Player | None, name: str) -> Player | None:
    """Find a player by handle, by account name (ignoring case), or by a guest's name.

    The name of a guest must belong to only one of the guests that the viewer may see.
    """
    if player := _by_handle(viewer, name):
        return player
    guests, wanted = _visible_guests(viewer), caseless(tidy(name))
    named = [pk for pk, each in guests.values_list("pk", "name") if caseless(each) == wanted]
    return guests.filter(pk=named[0]).first() if len(named) == 1 else None


def player_or_404(viewer: Player | None, handle: str) -> Player:
    player = _by_handle(viewer, handle)
    if player is None:
        raise Http404("There is no such player.")
    return player


def suggest_players(viewer: Player | None, text: str) -> list[tuple[Player, Club | None]]:
    """Suggest players for a partial name. Each guest comes with a club, to tell namesakes apart."""
    players = list(search_players(viewer, text)[:SUGGESTIONS])
    places = Membership.objects.filter(player__in=players, player__kind=Kind.GUEST)
    places = places.filter(club__in=Club.objects.visible_to(viewer)).select_related("club")
    clubs = {place.player_id: place.club for place in places}
    return [(player, clubs.get(player.pk)) for player in players]


def _by_handle(viewer: Player | None, handle: str) -> Player | None:
    """Find the player that a URL names, if the viewer may see them.

    A merged guest's handle leads to the player that the guest was merged into.
    """
    players = Player.objects.select_related("user")
    player: Player | None = (
        players.filter(handle=handle).first()
        or next(
            (p for p in players.named_like(handle) if caseless(p.name) == caseless(handle)), None
        )
        or players.filter(merged__handle=handle).first()
    )
    if player is None or player == viewer or player.kind in (Kind.ACCOUNT, Kind.BOT):
        return player
    visible = (
        player.memberships.filter(club__in=Club.objects.visible_to(viewer)).exists()
        or Record.objects.visible_to(viewer).filter(placings__player=player).exists()
    )
    return player if visible else None


def _visible_guests(viewer: Player | None) -> QuerySet[Player]:
    members = Membership.objects.filter(club__in=Club.objects.visible_to(viewer)).values("player")
    guests: QuerySet[Player] = Player.objects.filter(kind=Kind.GUEST, pk__in=members)
    return guests


def clubmate_names(player: Player, viewer: Player | None) -> list[str]:
    """List the other members of the player's clubs, to autocomplete a rival's name."""
    clubs = Club.objects.visible_to(viewer).filter(memberships__player=player)
    mates = Player.objects.filter(memberships__club__in=clubs).exclude(pk=player.pk)
    return list(
        mates.order_by("name").values_list("name", flat=True).distinct()[:CLUBMATES_OFFERED]
    )
