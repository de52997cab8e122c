"""The pages of club life make as many queries for 500 members as for 50."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from portal.cardboard.models import CardboardGame
from portal.cardboard.services.games import seat_game
from portal.clubhouse.services.announcements import announce
from portal.clubs.services import founding, guests
from portal.competitions.models import Entry
from portal.competitions.services import roster, rulings, setup
from portal.competitions.services.claims import Claim
from portal.nights.models import Answer
from portal.nights.services import attendance, feeds, tables
from portal.records.models import Placing, Record
from portal.records.services import RecordDraft, create_records
from tests.portal.nights.club_life import plan, record


def addresses(olive, size):
    """Make a club in which everyone has answered, come and been seated, and give its pages."""
    club = founding.found_club(olive, name=f"Club of {size}", open=True)
    players = [olive, *guests.add_guests(club, olive, [f"g{n}" for n in range(size - 1)])]
    terms = {"game": "pollinators", "over_the_table": True, "name": "Cup", "round_count": 1}
    running, over = (setup.create_competition(club, olive, kind="swiss", **terms) for _ in range(2))
    for competition in (running, over):
        roster.enter_roster(competition, olive, roster="olive\ng0\ng1\ng2")
        setup.start_now(competition, olive)
    rulings.set_result(over.fixtures.get(), olive, seats=[Claim(score=n) for n in range(4)])
    Entry.objects.bulk_create(
        Entry(competition=over, player=each, seed=n, rank=n)
        for n, each in enumerate(players[4:], 5)
    )

    series = plan(club, starts_at=timezone.now(), repeat="weekly", best_of=3)
    night = series.nights.first()
    Answer.objects.bulk_create(Answer(night=night, player=each, reply="yes") for each in players)
    attendance.mark(night, olive, players)
    finish([table.game for table in tables.seat(night, olive)[2:]])
    game, news = record(club, olive, g0=2, g1=1), announce(club, olive, "Hello")
    seat_game(club, "rosalie", players[1:3])  # The first page of members then owes a casual game.

    of_club = ["nights/", "results/", "announcements/", "activity/"]
    shared = [
        *(f"{club.get_absolute_url()}{each}" for each in of_club),
        *(each.get_absolute_url() for each in (night, series, game, news)),
        f"{over.get_absolute_url()}honours/",
    ]
    of_night = ("answers", "attendance", "tables", "standings")
    return [
        *shared,
        *(f"{club.get_absolute_url()}{each}" for each in ("", "results/new/", "calendar.ics")),
        *(f"{night.get_absolute_url()}{each}/" for each in ("run", "projector")),
        feeds.feed_for(olive, club).get_absolute_url(),
        *(f"/api/v1{each}" for each in shared),
        *(f"/api/v1{night.get_absolute_url()}{each}/" for each in of_night),
    ]


def finish(games):
    """Give these games records in bulk, which is far quicker than reporting each."""
    games = list(CardboardGame.objects.filter(pk__in=[each.pk for each in games]).listed())
    drafts = [
        RecordDraft(
            Record(game=game.game, club=game.club, source="table"),
            [Placing(seat=s.seat, player=s.player, place=s.seat + 1) for s in game.sides.all()],
        )
        for game in games
    ]
    for game, made in zip(games, create_records(drafts), strict=True):
        game.record, game.status = made, "finished"
    CardboardGame.objects.bulk_update(games, ["record", "status"])


def test_the_number_of_queries_does_not_grow_with_the_club(organiser, olive, clock):
    def count(address):
        with CaptureQueriesContext(connection) as queries:
            assert organiser.get(address).status_code == 200, address
        return len(queries)

    small, large = addresses(olive, 50), addresses(olive, 500)
    count(small[0])  # The first request also notes when the user was last seen.
    assert {b: count(a) for a, b in zip(small, large, strict=True)} == {b: count(b) for b in large}
