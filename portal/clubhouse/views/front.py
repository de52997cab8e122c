"""A club's front page. It leads with the next night, what you owe, and the latest results."""

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import all_games
from portal.accounts.identity import player_of
from portal.clubhouse.queries.debts import debts_by_player
from portal.clubs.views import club_context, visible_club
from portal.competitions.models import Entry
from portal.matches.models import Match
from portal.nights.models import Night
from portal.ratings.models import Rating
from portal.records.models import ORDER_OF_PLAY, Record

SHOWN = 10
RESULTS_SHOWN = 5


@require_safe
def front_page(request: HttpRequest, slug: str) -> HttpResponse:
    club, me = visible_club(request, slug), player_of(request)
    entered = Count("entries", filter=Q(entries__status__in=Entry.PLACED))
    competitions = club.competitions.annotate(entered=entered).order_by("-pk")
    current = club.competitions.under_way()
    records = Record.objects.visible_to(me).of_club(club)
    playing = Match.objects.visible_to(me).filter(club=club, status=Match.Status.PLAYING)
    lists = [(game, Rating.objects.listed(game.name, club=club)[:SHOWN]) for game in all_games()]
    nights = Night.objects.of_club(club).with_answers(me).upcoming()
    context = {
        "night": nights.filter(called_off=False).first(),
        "debts": debts_by_player(club, [me]).get(me, []) if me else [],
        "unconfirmed": club.cardboard_games.reported().listed()[:RESULTS_SHOWN],
        "announcement": club.announcements.select_related("author").first(),
        "current": competitions.filter(pk__in=current),
        "page": Paginator(competitions.exclude(pk__in=current), SHOWN).get_page(
            request.GET.get("page")
        ),
        "playing": playing.listed().order_by("-updated_at")[:SHOWN],
        "records": records.order_by(*ORDER_OF_PLAY)
        .reverse()
        .prefetch_related("placings__player")[:RESULTS_SHOWN],
        "rating_lists": [(game, ratings) for game, ratings in lists if ratings],
        "invitation": club.invitations.current().filter(player=me).first() if me else None,
    }
    return render(request, "clubs/front.html", club_context(request, club) | context)
