"""A site with one of everything, for tests that walk every route of the API."""

import re

from django.utils import timezone

from games import get_game
from portal.clubhouse.services.announcements import announce
from portal.clubs.models import Club
from portal.clubs.services.invitations import invite
from portal.competitions.services import setup
from portal.competitions.services.challenges import challenge
from portal.competitions.services.roster import enter_roster
from portal.matches.services import chat, seating
from portal.moderation.services.reports import draft_report, file_report
from portal.moderation.services.sanctions import impose
from portal.nights.services import attendance, feeds, tables
from portal.seeks.services.requests import make_seek
from tests.portal.competitions.duplicates import attempt, close_now
from tests.portal.nights.club_life import plan
from tests.portal.nights.club_life import record as record_cardboard_game
from tests.portal.playing import play_out, record, reread, start
from tests.portal.review.reviewing import plain_move, puzzle_in


def fill_site(ann, bo, work):
    """Gives a function that names, for a route, things that exist and that ann may see."""
    ann.user.is_staff = True
    ann.user.save()
    club = Club.objects.create(slug="roses", name="Roses")
    club.memberships.create(player=ann, is_organiser=True)
    club.memberships.create(player=bo)
    finished = start(ann, "bot:random", rated=True)
    played = play_out(finished, work)
    at_the_club = record(ann, bo, game="rosalie", club=club)
    running = start(ann, bo, game="rosalie")
    practice = start(ann, "bot:easy")
    legal_move = plain_move(reread(practice).state, 0)
    waiting = seating.open_table(bo, [bo, ann, None], seating.Terms(get_game("pollinators"))).match
    chat.say(running, ann, "Good luck")
    chat.mute(ann, bo.name)
    seek = make_seek(ann, game="pollinators", seats=3)
    complaint = file_report(draft_report(ann, match=running.public_id), category="spam", text="")
    warning = impose(ann, bo, kind="warning", reason="Spam")
    competitions = _competitions(club, ann)
    season = _duplicate_season(club, ann, bo)
    invitations = [invite(club, ann), invite(club, ann, "g1")]
    club_life = _club_life(club, ann, bo)
    work()
    browser = ann.user.push_subscriptions.create(name="Firefox")
    things = club_life | {
        "competitions": [each.public_id for each in (*competitions, season)],
        "fixtures": [f.public_id for each in competitions for f in each.fixtures.all()[:1]],
        "invitations": [each.token for each in invitations],
        "clubs": [club.slug],
        "seeks": [seek.public_id],
        "reports": [complaint.public_id],
        "sanctions": [warning.public_id],
        "matches": [match.public_id for match in (running, finished, waiting)],
        "records": [played.public_id, at_the_club.public_id],
        "editions": [played.edition_id, running.edition_id],
        "puzzles": [puzzle_in(played).public_id],
        "push": [browser.public_id],
        "move": [legal_move],
        "rival": [bo.name, "bot:random"],
        "handle": [ann.name, bo.name],
        "character": [each.id for each in get_game("rosalie").characters[:2]],
        "player": [bo.name, ann.name],
        "club": [club.slug],
    }

    def known(path, dice, query=None):
        def one(kind):
            return things[kind][dice % len(things[kind])]

        if query is not None:
            query = {} if path.endswith("/parting/") and dice < 5 else query
            return {key: one(key) if key in things else value for key, value in query.items()}
        if "{number}" in path:
            return {"id": season.public_id, "number": 1}
        if path.endswith(("/hint/", "/warning/", "/danger/")):
            return {"id": practice.public_id}  # The coach helps in no other.
        wanted = re.findall(r"([^/]+)/\{(\w+)\}", path)
        return {name: one(name if name in things else kind) for kind, name in wanted}

    return known


def _competitions(club, ann):
    """A Swiss over the table, a league yet to begin, a ladder and a knockout online."""
    made = []
    for kind, roster in [
        ("swiss", "ann\nbo\ng1\ng2"),
        ("league", "ann\nbo"),
        ("ladder", "ann\nbo"),
        ("knockout", "ann\nbo"),
    ]:
        terms = {"name": kind, "game": "pollinators", "seats": 2, "over_the_table": "g1" in roster}
        made.append(setup.create_competition(club, ann, kind=kind, **terms))
        enter_roster(made[-1], ann, roster=roster)
        if kind in ("swiss", "knockout"):
            setup.start_now(made[-1], ann)
    bo = club.players().get(name="bo")
    challenge(made[2], bo, bo, [ann])
    return made


def _club_life(club, ann, bo):
    """A night with one table, a cardboard game to confirm, an announcement and a calendar."""
    series = plan(club, starts_at=timezone.now(), repeat="monthly", best_of=2)
    night = series.nights.first()
    attendance.mark(night, ann, club.players().filter(name__in=["bo", "g2"]))
    [table] = tables.seat(night, ann, game="rosalie")
    things = {
        "series": series,
        "nights": night,
        "tables": table,
        "results": record_cardboard_game(club, bo, ann=2, bo=1),
        "announcements": announce(club, ann, "Hello"),
        "calendars": feeds.feed_for(ann),
    }
    return {kind: [each.public_id] for kind, each in things.items()}


def _duplicate_season(club, ann, bo):
    """Its first deal has closed, and its second is open."""
    season = setup.create_competition(club, ann, kind="duplicate", name="Deals", game="rosalie")
    enter_roster(season, ann, roster="ann\nbo")
    setup.start_now(season, ann)
    attempt(season, ann, 150)
    attempt(season, bo, 120)
    close_now(season, ann)
    return season
