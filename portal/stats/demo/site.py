"""Fills an empty site with a club whose games bots really play."""

from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.db.models import ProtectedError
from django.utils import timezone
from tqdm import tqdm

from games import AnyGame, all_games
from portal.accounts.models import Player, User
from portal.clubs.models import Club, Membership
from portal.competitions.models import Competition
from portal.matches.models import Match
from portal.records.editions import default_edition
from portal.records.keeping import Draft, delete_records, keep_records
from portal.records.models import Placing, Record
from portal.records.signals import rebuilding
from portal.refusals import Conflict
from portal.stats.demo.competitions import hold_competitions
from portal.stats.demo.games import play
from portal.stats.demo.marks import HANDLE_PREFIX, demo_players

CLUB = "demonstration"
SPAN = timedelta(days=120)
CARELESSNESS = {
    "aster": 0.0,
    "bramble": 0.0,
    "clover": 0.01,
    "dahlia": 0.02,
    "fern": 0.03,
    "heather": 0.04,
    "ivy": 0.06,
    "juniper": 0.08,
}
"""How often each player moves at random, and not as the easy bot would. It spreads the ratings."""


def fill(count: int) -> int:
    """Play `count` tables of each game, a third as many solo, and some competitions.

    Says how many games that made.
    """
    _require_empty()
    chance, now = Random(1), timezone.now()
    with transaction.atomic():
        club = Club.objects.create(slug=CLUB, name="Demonstration club")
        players = {_member(club, name): slips for name, slips in CARELESSNESS.items()}
        club.memberships.filter(player=next(iter(players))).update(is_organiser=True)
    house_bot = Player.objects.bot("easy")
    tables = [(game, seats) for game in all_games() for seats in _seat_counts(game, count)]
    chance.shuffle(tables)
    for number, (game, seats) in enumerate(tqdm(tables, "Games", disable=None, leave=False), 1):
        seated = chance.sample(list(players), seats)
        is_practice = seats > 1 and number % 8 == 0
        if is_practice:
            seated[-1] = house_bot
        record = _record(game, chance.getrandbits(128), now - SPAN * (1 - number / len(tables)))
        record.club = None if seats == 1 or is_practice else club
        result, replay = play(record, [players.get(each, 0) for each in seated], chance)
        placings = [Placing.from_result(result, n, player=each) for n, each in enumerate(seated)]
        keep_records([Draft(record, placings, replay)])
    rebuilding.send(Record)  # No worker may be running, and the competitions are seeded by rating.
    hold_competitions(club, all_games()[-1], players, chance)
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
    records = list(theirs.distinct())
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
    """Accounts alone do not count: the first thing that an operator makes is their own."""
    if demo_players().exists():
        raise Conflict("This site has demonstration data already. `--remove` takes it away.")
    if (
        Record.objects.exists()
        or Club.objects.exists()
        or Match.objects.exclude(maker=None).exists()
    ):
        raise Conflict(
            "This site has real games or clubs, so nothing was added. For a separate site to try "
            "it on, set ROSARIUM_DATA to an empty folder."
        )


def _member(club: Club, name: str) -> Player:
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
