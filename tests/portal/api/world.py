"""A site with one of everything, for tests that walk every route of the API."""

import re

from games import get_game
from portal.clubs.models import Club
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
    work()
    things = {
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
