"""Run inside the site's `shell`: a season with one closed deal of real games, and another open."""

from itertools import count
from random import Random
from unittest.mock import patch

from portal.accounts.models import User
from portal.clubs.services.founding import found_club
from portal.competitions.services import entries, setup
from portal.devtools.demo.competitions import play_match
from tests.portal.competitions.duplicates import attempt, close_now


@patch("portal.competitions.formats.duplicate_deals.new_seed", count(1).__next__)
def hold():
    names = ("dealer", "dealt-a-very-long-name")
    people = [User.objects.create_user(name).player for name in names]
    club = found_club(people[0], name="Dealers", open=True)
    settings = {"kind": "duplicate", "game": "rosalie", "name": "Thursday deals", "quorum": 1}
    season = setup.create_competition(club, people[0], **settings)
    for each in people:
        entries.enter(season, each)
        play_match(attempt(season, each).pk, {each: 1.0}, Random(each.name))
    close_now(season, people[0])
    attempt(season, people[0])  # It stands the par bot down before the test's own attempt.
    return season.get_absolute_url()
