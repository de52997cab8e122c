"""The requests and open tables that a player could join, and the data that matching needs."""

import math
from collections import defaultdict

from django.db.models import OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from portal.accounts.models import Player
from portal.clubs.models import Club, Membership
from portal.matches.models import Match, MatchQuerySet, Seat
from portal.ratings import elo
from portal.ratings.models import Rating
from portal.records.editions import default_edition
from portal.records.models import Record
from portal.seeks.matching import Candidate
from portal.seeks.models import Seek, SeekQuerySet
from portal.social.queries import kept_apart, kept_apart_among


def candidates(seeks: SeekQuerySet) -> dict[int, Candidate]:
    """These requests as `matching` takes them, by id. It makes three queries, however many."""
    players = Player.objects.filter(pk__in=seeks.values("player"))
    apart, clubs = kept_apart_among(players), defaultdict(set)
    for player, club in Membership.objects.filter(player__in=players).values_list("player", "club"):
        clubs[player].add(club)
    rows = seeks.annotate(rating=_site_rating(OuterRef("player"))).values_list(
        "pk", "player", "rating", "min_rating", "max_rating", "club"
    )
    return {
        pk: Candidate(
            id=pk,
            player=player,
            rating=round(rating),  # As pages show it, so that the ends of a range hold no surprise.
            lowest=-math.inf if lowest is None else lowest,
            highest=math.inf if highest is None else highest,
            club=club,
            member_of=clubs[player],
            avoids=apart[player],
        )
        for pk, player, rating, lowest, highest, club in rows
    }


def own_seeks(player: Player | None) -> SeekQuerySet:
    """A player's requests, including those that were lately fulfilled."""
    seeks: SeekQuerySet = Seek.objects.filter(player=player).with_running()
    return seeks.select_related("player", "club", "match").order_by("pk")


def open_seeks(viewer: Player | None, club: Club | None = None) -> SeekQuerySet:
    """The requests of others that the viewer could accept, oldest first.

    With a `club`, only its own and those of its members.
    """
    their_clubs = Membership.objects.filter(player=viewer).values("club")
    is_bot = viewer is not None and viewer.is_bot
    seeks: SeekQuerySet = Seek.objects.ready().filter(
        Q(club=None) | Q(club__in=their_clubs), player__user__is_bot=is_bot
    )
    if club:
        seeks = seeks.filter(Q(club=club) | Q(club=None, player__in=club.players()))
    if viewer:
        rating = _site_rating(viewer)
        seeks = seeks.filter(
            Q(min_rating=None) | Q(min_rating__lte=rating + 0.5),
            Q(max_rating=None) | Q(max_rating__gte=rating - 0.5),
        ).exclude(player__in={viewer.pk, *kept_apart(viewer)})
    return seeks.select_related("player", "club", "match").order_by("pk")


def open_tables(viewer: Player | None, club: Club | None = None) -> MatchQuerySet:
    """The tables at which the viewer could take an open seat, oldest first.

    With a `club`, only those that its members opened.
    """
    tables: MatchQuerySet = Match.objects.visible_to(viewer).filter(
        status=Match.Status.WAITING,
        seat_count__gt=1,
        maker__user__is_active=True,
        pk__in=Seat.objects.filter(player=None).values("match"),
    )
    if club:
        tables = tables.filter(maker__in=club.players())
    if viewer:
        apart = kept_apart(viewer)
        tables = tables.exclude(seats__player__in={viewer.pk, *apart}).exclude(maker__in=apart)
    return tables.listed().order_by("pk")


def waits_alone(match: Match, player: Player | None) -> bool:
    """Whether this is the player's public table, and closing it would disappoint nobody."""
    if player is None or match.maker_id != player.pk or match.private:
        return False
    people = [seat.player_id for seat in match.seats.all() if seat.is_person]
    return match.status == Match.Status.WAITING and people == [player.pk]


def tables_like(match: Match, viewer: Player | None) -> list[Match]:
    """The open tables that were set up as this one was, the fullest first."""
    same = ("game", "seat_count", "rated", "clock_kind", "bank", "increment", "edition_id")
    alike = open_tables(viewer).filter(**{name: getattr(match, name) for name in same})
    wanted = match.options, _bots(match)
    found = [each for each in alike.exclude(pk=match.pk) if (each.options, _bots(each)) == wanted]
    return sorted(found, key=lambda each: sum(not seat.joined for seat in each.seats.all()))


def seeks_like(match: Match, viewer: Player | None) -> SeekQuerySet:
    """The open requests for a game like this one. A request never has options or bots."""
    terms = Seek(game=match.game, seats=match.seat_count, rated=match.rated)
    terms.clock = match.clock
    is_plain = not (match.options or _bots(match)) and match.edition == default_edition(match.rules)
    seeks = open_seeks(viewer).alike(terms)
    return seeks if is_plain else seeks.none()


def _bots(match: Match) -> list[str]:
    return sorted(seat.bot_level for seat in match.seats.all() if seat.bot_level)


def _site_rating(player: Player | OuterRef) -> Coalesce:
    """An expression for the player's rating in the game of the request in the outer query."""
    ratings = Rating.objects.filter(
        player=player, list__game=OuterRef("game"), list__pool=Record.Pool.SITE, list__club=None
    )
    return Coalesce(Subquery(ratings.values("value")), float(elo.START))
