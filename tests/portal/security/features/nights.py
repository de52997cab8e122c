"""Club nights, cardboard games and running a club."""

from django.utils import timezone

from portal.cardboard.services import games
from portal.cardboard.services.validation import SeatEntry
from portal.clubhouse.services.announcements import announce
from portal.nights.services import attendance, feeds, planning, tables
from tests.portal.security import rules

PAGES = {
    rules.ANYONE: """
        GET /clubs/*/{nights,results,announcements}/ /announcements/*/ /competitions/*/honours/
        GET /nights/*/ /nights/*/projector/ /series/*/ /results/*/
    """,
    # Not ANYONE, whose routes members can use in a private club too. A calendar cannot sign in.
    rules.ANYONE | rules.ORGANISERS: "GET /clubs/*/calendar.ics /calendars/*.ics",
    rules.ACCOUNTS: """
        GET,POST /calendars/
        POST /calendars/*/revoke/
    """,
    rules.MEMBERS: """
        GET,POST /clubs/*/results/new/
        POST /nights/*/answer/
    """,
    rules.SEATED: "POST /results/*/ /results/*/{confirm,withdraw}/",
    rules.ORGANISERS: """
        GET,POST /clubs/*/nights/new/ /nights/*/change/ /series/*/change/
        GET /nights/*/run/ /clubs/*/activity/
        POST /nights/*/{attendance,seat,move,break-up,timer}/ /series/*/end/
        POST /results/*/{void,restore}/ /clubs/*/activity/remind/
        POST /clubs/*/announcements/ /announcements/*/ /announcements/*/delete/
    """,
}

API = {
    rules.ANYONE: """
        GET clubs/*/{nights,series,results,announcements}/ competitions/*/honours/
        GET nights/*/ nights/*/{tables,standings}/ series/*/ series/*/standings/
        GET results/*/ announcements/*/
    """,
    rules.ACCOUNTS: """
        GET,POST calendars/
        DELETE calendars/*/
        GET clubs/*/owed/
    """,
    rules.MEMBERS: """
        POST clubs/*/results/
        PUT,DELETE nights/*/answer/
        GET nights/*/{answers,attendance}/
    """,
    rules.SEATED: """
        POST results/*/{report,confirm}/
        DELETE results/*/
    """,
    rules.ORGANISERS: """
        POST clubs/*/{nights,announcements,reminders}/ nights/*/{tables,move,timer}/
        POST results/*/{result,void,restore}/
        GET clubs/*/activity/
        PATCH,DELETE nights/*/ series/*/ announcements/*/
        PUT,DELETE nights/*/attendance/*/
        DELETE nights/*/tables/*/
    """,
}


def furnish(world):
    club, organiser, player = world.club, world.organiser, world.people[rules.PLAYER]
    other = world.people[rules.SUSPENDED]
    start = {"name": f"{world.word} Night", "starts_at": timezone.now(), "best_of": 1}
    world.series = planning.create_series(club, organiser, **start)
    world.night = world.series.nights.get()
    attendance.mark(world.night, organiser, [world.people[rules.SPECTATOR], world.guest])
    [world.night_table] = tables.seat(world.night, organiser)
    # The player may take it back as its maker, and confirm the other's differing report.
    seats = [SeatEntry(player.name, 2), SeatEntry(other.name, 1)]
    world.cardboard, _ = games.record_game(club, player, game="pollinators", seats=seats)
    games.report(world.cardboard, other, seats=[SeatEntry(score=1), SeatEntry(score=2)])
    world.announcement = announce(club, organiser, f"{world.word} news")
    world.feed = feeds.feed_for(organiser, club)


def named(world, route, method):
    names = {
        "nights": world.night.public_id,
        "series": world.series.public_id,
        "results": world.cardboard.public_id,
        "announcements": world.announcement.public_id,
        "calendars": world.feed.secret,
    }
    return names | ({"tables": world.night_table.public_id} if "/nights/" in route else {})


def body(world, route):
    """The calendar of all one's clubs, which any account may have."""
    return {"/calendars/": {"club": ""}, "/api/v1/calendars/": {"club": None}}.get(route, {})


def secrets(world):
    things = (world.night, world.series, world.cardboard, world.announcement)
    return [world.feed.secret, *(each.public_id for each in things)]
