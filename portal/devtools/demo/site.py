"""Fills an empty site with a club and games played by bots, and removes them again."""

from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.db.models import ProtectedError
from django.utils import timezone
from tqdm import tqdm

from games import AnyGame, all_games
from portal.accounts.demo import HANDLE_PREFIX, demo_players
from portal.accounts.models import Player, User
from portal.clubs.models import Club, Membership
from portal.competitions.models import Competition
from portal.core.exceptions import Conflict
from portal.devtools.demo import houseclub
from portal.devtools.demo.competitions import run_competitions
from portal.devtools.demo.games import play
from portal.devtools.demo.nights import hold_nights
from portal.houseclub.queries import current_club
from portal.houseclub.services import found_on_a_new_site
from portal.matches.models import Match
from portal.records.editions import default_edition
from portal.records.models import Placing, Record
from portal.records.services import RecordDraft, create_records, delete_records
from portal.records.signals import rebuild_requested

CLUB = "demonstration"
SPAN = timedelta(days=120)
DEALS = 2
NIGHTS = 3
ERROR_RATES = {
    "aster": 0.0,
    "bramble": 0.0,
    "clover": 0.01,
    "dahlia": 0.02,
    "fern": 0.03,
    "heather": 0.04,
    "ivy": 0.06,
    "juniper": 0.08,
}
"""The probability that each player makes a random move, which spreads out their ratings."""


def fill(count: int) -> int:
    """Play the demonstration's games, and return how many there were.

    Each game gets `count` multiplayer tables and a third as many solo ones. Three competitions
    follow, then club nights, and some play in the house club.
    """
    _require_empty()
    found_on_a_new_site()
    rng, now = Random(1), timezone.now()
    with transaction.atomic():
        club = Club.objects.create(slug=CLUB, name="Demonstration club")
        players = {_create_member(club, name): rate for name, rate in ERROR_RATES.items()}
        club.memberships.filter(player=next(iter(players))).update(is_organiser=True)
    house_bot = Player.objects.bot("easy")
    tables = [(game, seats) for game in all_games() for seats in _seat_counts(game, count)]
    rng.shuffle(tables)
    for number, (game, seats) in enumerate(tqdm(tables, "Games", disable=None, leave=False), 1):
        seated = rng.sample(list(players), seats)
        is_practice = seats > 1 and number % 8 == 0
        if is_practice:
            seated[-1] = house_bot
        record = _record(game, rng.getrandbits(128), now - SPAN * (1 - number / len(tables)))
        record.club = None if seats == 1 or is_practice else club
        result, replay = play(record, [players.get(each, 0) for each in seated], rng)
        placings = [Placing.from_result(result, n, player=each) for n, each in enumerate(seated)]
        create_records([RecordDraft(record, placings, replay)])
    # Competitions are seeded by rating, and there may be no worker running to compute ratings.
    rebuild_requested.send(Record)
    run_competitions(club, all_games()[-1], players, rng)
    hold_nights(club, players, min(count, NIGHTS), rng)
    if house := current_club():
        houseclub.take_part(house, players, min(count, DEALS), rng)
    return Record.objects.count()


@transaction.atomic
def remove() -> int:
    """Delete the demonstration players with their games and their club."""
    players = demo_players()
    if not players:
        raise Conflict("This site has no demonstration data.")
    club = Club.objects.filter(slug=CLUB, memberships__player__in=players).first()
    users = list(players.values_list("user", flat=True))
    others = Placing.objects.exclude(player__in=players).exclude(player__kind=Player.Kind.BOT)
    theirs = Record.objects.filter(placings__player__in=players).exclude(placings__in=others)
    records = list({*theirs, *Record.objects.filter(pk__in=houseclub.clear(players))})
    try:
        Competition.objects.filter(club=club).delete()
        Match.objects.filter(record__in=records).delete()
        delete_records(records)
        if club:
            club.delete()
        players.delete()
    except ProtectedError:
        raise Conflict("Real games now involve the demonstration club, so it stays.") from None
    User.objects.filter(pk__in=users).delete()
    return len(records)


def _require_empty() -> None:
    """Refuse a site that has games or clubs. Accounts and the house club come with a new site."""
    if demo_players().exists():
        raise Conflict("This site has demonstration data already. `--remove` takes it away.")
    if (
        Record.objects.exists()
        or Club.objects.filter(staff_run=False).exists()
        or Match.objects.exclude(maker=None, club=None).exists()
    ):
        raise Conflict(
            "This site has real games or clubs, so nothing was added. For a separate site to try "
            "it on, set ROSARIUM_DATA to an empty folder."
        )


def _create_member(club: Club, name: str) -> Player:
    # Nobody can log in to an inactive account, or invite it to a table.
    user = User.objects.create_user(HANDLE_PREFIX + name, is_bot=True, is_active=False)
    Membership.objects.create(club=club, player=user.player)
    return user.player


def _seat_counts(game: AnyGame, count: int) -> list[int]:
    shared = [seats for seats in game.seat_counts if seats > 1]
    solo = -(-count // 3) if 1 in game.seat_counts else 0
    return [shared[number % len(shared)] for number in range(count)] + [1] * solo


def _record(game: AnyGame, seed: int, played_at: datetime) -> Record:
    return Record(
        game=game.name,
        edition=default_edition(game),
        seed=f"{seed:032x}",
        rules_version=game.rules_version,
        source=Record.Source.ONLINE,
        rated=True,
        played_at=played_at,
    )
