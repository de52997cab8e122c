"""Who has blocked whom, and who is online."""

from collections import defaultdict

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from portal.accounts.identity import AWAY_AFTER
from portal.accounts.models import Player, PlayerQuerySet
from portal.social.models import Audience, Block, Follow, Privacy


def has_blocked(blocker: Player, other: Player) -> bool:
    return Block.objects.filter(blocker=blocker, blocked=other).exists()


def blockers_of(player: Player) -> set[int]:
    """The ids of the players who have blocked this one."""
    return set(Block.objects.filter(blocked=player).values_list("blocker", flat=True))


def kept_apart(player: Player | None) -> set[int]:
    """The ids of the players who have blocked this one, or whom this one has blocked."""
    if player is None:
        return set()
    blocks = Block.objects.filter(Q(blocker=player) | Q(blocked=player))
    return {pk for pair in blocks.values_list("blocker", "blocked") for pk in pair} - {player.pk}


def kept_apart_among(players: QuerySet[Player]) -> defaultdict[int, set[int]]:
    """Like `kept_apart` for each of these players, by id, but only from the others of them."""
    apart = defaultdict(set)
    blocks = Block.objects.filter(blocker__in=players, blocked__in=players)
    for blocker, blocked in blocks.values_list("blocker", "blocked"):
        apart[blocker].add(blocked)
        apart[blocked].add(blocker)
    return apart


def privacy_of(player: Player) -> Privacy:
    return Privacy.objects.filter(player=player).first() or Privacy(player=player)


def online_players(viewer: Player | None) -> PlayerQuerySet:
    """The players who are online, and let this viewer see it."""
    online: PlayerQuerySet = Player.objects.filter(
        user__last_seen__gt=timezone.now() - AWAY_AFTER, user__is_active=True
    )
    allowed = Q(privacy=None) | Q(privacy__online_to=Audience.EVERYONE)
    if viewer is None:
        return online.filter(allowed)
    their_followers = Follow.objects.filter(followed=viewer).values("follower")
    allowed |= Q(privacy__online_to=Audience.FOLLOWED, pk__in=their_followers)
    return online.filter(allowed).exclude(pk__in=kept_apart(viewer))


def follows_of(player: Player) -> QuerySet[Follow]:
    """Whom the player follows, each marked `online` or not, with those online first."""
    online = Exists(online_players(player).filter(pk=OuterRef("followed")))
    follows = player.follows.select_related("followed__user").annotate(online=online)
    return follows.order_by("-online", "followed__name")
