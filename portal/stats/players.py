"""Finding players, without giving away a private club's guests."""

from django.db.models import Q, QuerySet
from django.db.models.functions import Lower
from django.http import Http404

from portal.accounts.models import Player
from portal.accounts.names import name_key
from portal.clubs.models import Club, Membership
from portal.records.models import Record

Kind = Player.Kind


def search_players(viewer: Player | None, text: str) -> QuerySet[Player]:
    members = Membership.objects.filter(club__in=Club.objects.visible_to(viewer)).values("player")
    listed = Q(kind__in=[Kind.ACCOUNT, Kind.BOT]) | Q(kind=Kind.GUEST, pk__in=members)
    text = text.strip()[:80]
    # SQLite ignores the case of ASCII letters only, but an account's key is folded already.
    named = Q(name__icontains=text) | Q(key__contains=name_key(text))
    found: QuerySet[Player] = Player.objects.filter(listed, named).select_related("user")
    return found.order_by(Lower("name"), "pk")


def find_player(viewer: Player | None, handle: str) -> Player | None:
    """By handle, or by an account's name in any case."""
    players = Player.objects.select_related("user")
    player: Player | None = players.filter(Q(handle=handle) | Q(key=name_key(handle))).first()
    if player is None or player == viewer or player.kind in (Kind.ACCOUNT, Kind.BOT):
        return player
    in_sight = (
        player.memberships.filter(club__in=Club.objects.visible_to(viewer)).exists()
        or Record.objects.visible_to(viewer).filter(placings__player=player).exists()
    )
    return player if in_sight else None


def player_or_404(viewer: Player | None, handle: str) -> Player:
    player = find_player(viewer, handle)
    if player is None:
        raise Http404("There is no such player.")
    return player
