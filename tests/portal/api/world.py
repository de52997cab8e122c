"""A site with one of everything, for tests that walk every route of the API."""

import re

from games import get_game
from portal.clubs.invitations import invite
from portal.clubs.models import Club
from portal.competitions import setup
from portal.competitions.challenges import challenge
from portal.competitions.roster import enter_roster
from portal.matches import chat, seating
from tests.portal.playing import play_out, record, start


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
    waiting = seating.open_table(bo, [bo, ann, None], seating.Terms(get_game("pollinators"))).match
    chat.say(running, ann, "Good luck")
    chat.mute(ann, bo.name)
    competitions = _competitions(club, ann)
    invitations = [invite(club, ann), invite(club, ann, "g1")]
    work()
    things = {
        "competitions": [each.public_id for each in competitions],
        "fixtures": [f.public_id for each in competitions for f in each.fixtures.all()[:1]],
        "invitations": [each.token for each in invitations],
        "clubs": [club.slug],
        "matches": [match.public_id for match in (running, finished, waiting)],
        "records": [played.public_id, at_the_club.public_id],
        "editions": [played.edition_id, running.edition_id],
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
            return {key: one(key) if key in things else value for key, value in query.items()}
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
        if made[-1].is_tournament:
            setup.start_now(made[-1], ann)
    bo = club.players().get(name="bo")
    challenge(made[2], bo, bo, [ann])
    return made
