"""What a club stores besides its league. Each function gives the API paths that show its part."""

from django.utils import timezone

from portal.cardboard.services import games as cardboard
from portal.cardboard.services.validation import SeatEntry
from portal.clubhouse.services.announcements import announce
from portal.competitions.services import deals, entries, setup
from portal.nights.services import attendance, feeds, planning, tables
from portal.review.services.reviews import judge_next, request_review
from portal.seeks.services.requests import make_seek
from tests.portal.playing import play_out, step


def hold_a_night(club, people):
    """One result has been confirmed, and the next table is still playing."""
    ann, bo, _ = people
    news = announce(club, ann, "Bring a lamp")
    series = planning.create_series(club, ann, name="Tuesdays", starts_at=timezone.now(), best_of=1)
    night = series.nights.get()
    attendance.mark(night, ann, people)
    seats = [SeatEntry(ann.name, 31), SeatEntry(bo.name, 24)]
    game, _ = cardboard.record_game(club, bo, game="pollinators", seats=seats)
    game.refresh_from_db()
    cardboard.confirm(game, ann, revision=game.revision)
    tables.seat(night, ann)
    feeds.feed_for(ann, club)
    return [
        f"announcements/{news.public_id}/",
        f"results/{game.public_id}/",
        f"series/{series.public_id}/standings/",
        *(f"nights/{night.public_id}/{part}" for part in ("tables/", "standings/")),
    ]


def play_a_duplicate_deal(club, people, work):
    """The first deal has closed, and Ann has begun the second."""
    terms = {"kind": "duplicate", "game": "rosalie", "round_count": 2}
    season = setup.create_competition(club, people[0], name="Two Deals", **terms)
    for player in people[:2]:
        entries.enter(season, player)
    setup.start_now(season, people[0])
    for player in people[:2]:
        play_out(deals.play(season, player), work)
    deals.close_deal(season, people[0], deal=1)
    work()
    step(deals.play(season, people[0]))
    return [
        f"competitions/{season.public_id}/{part}" for part in ("standings/", "deals/1/results/")
    ]


def review(record, player):
    request_review(record, player)
    while judge_next():
        pass
    return [f"records/{record.public_id}/review/"]


def look_for_a_game(player):
    make_seek(player, game="pollinators", seats=3)
    return ["seeks/"]
