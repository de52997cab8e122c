"""A synthetic history for `stats_scale`. Import it once Django is set up.

Three years of both games. A larger site has more of everything: there is a player for every 50
records and a club for every 2,000. Some players are far busier than others, and the easy bot sits
at a tenth of all tables, so the busiest pages have ten times the games behind them too.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import accumulate
from random import Random

from django.db import connections
from django.db.models import Model
from django.utils import timezone

from engine.results import places_by
from games import AnyGame, all_games
from portal.accounts.models import Player, User
from portal.clubs.models import Club
from portal.ids import new_id
from portal.records.editions import default_edition
from portal.records.models import Placing, Record
from portal.records.services import RecordDraft

SPAN = timedelta(days=3 * 365)
BATCH = 500


class History:
    def __init__(self, size: int) -> None:
        self.size, self.chance = size, Random(size)
        names = [f"player{n}" for n in range(max(size // 50, 8))]
        slugs = [f"club{n}" for n in range(max(size // 2000, 1))]
        users = User.objects.bulk_create(User(username=name) for name in names)
        self.players = Player.objects.bulk_create(
            Player(user=user, name=user.username, handle=user.username, key=user.username)
            for user in users
        )
        self.clubs = Club.objects.bulk_create(
            Club(slug=slug, name=slug, private=n % 4 == 3) for n, slug in enumerate(slugs)
        )
        self.bot = Player.objects.bot("easy")
        self.busyness = list(accumulate(1 / (n + 10) for n in range(len(names))))
        self.editions = {game: default_edition(game) for game in all_games()}

    def fill(self) -> None:
        """Store the records without a signal, and leave the rest to `rebuild`."""
        now = timezone.now()
        for start in range(0, self.size, BATCH):
            numbers = range(start, min(start + BATCH, self.size))
            drafts = [self.draft(now - SPAN * (1 - n / self.size)) for n in numbers]
            Record.objects.bulk_create(draft.record for draft in drafts)
            for draft in drafts:
                for placing in draft.placings:
                    placing.record_id = draft.record.pk
            _copy([placing for draft in drafts for placing in draft.placings])

    def draft(self, played_at: datetime) -> RecordDraft:
        chance = self.chance
        game = all_games()[chance.random() < 0.3]
        seats = chance.choice(game.seat_counts)
        seated: list[Player] = []
        while len(seated) < seats:
            player = chance.choices(self.players, cum_weights=self.busyness)[0]
            seated += [] if player in seated else [player]
        has_bots = seats > 1 and chance.random() < 0.125
        if has_bots:
            seated[-1] = self.bot
        record = Record(
            game=game.name,
            edition=self.editions[game],
            source=Record.Source.ONLINE,
            seed=f"{chance.getrandbits(128):032x}",
            played_at=played_at,
            seat_count=seats,
            has_bots=has_bots,
            rated=True,
            private=chance.random() < 0.05,
            club=chance.choice(self.clubs) if seats > 1 and chance.random() < 0.2 else None,
            pool="" if seats == 1 else Record.Pool.PRACTICE if has_bots else Record.Pool.SITE,
        )
        return RecordDraft(record, self._placings(game, seated))

    def _placings(self, game: AnyGame, seated: list[Player]) -> list[Placing]:
        chance = self.chance
        # Some players are stronger, which fills every rating band.
        points = [
            {c.id: chance.randrange(30 + 40 // (1 + p.pk % 8)) for c in game.categories}
            for p in seated
        ]
        scores = [sum(each.values()) for each in points]
        ids = [each.id for each in game.characters]
        characters = chance.sample(ids, len(seated)) if ids else [""] * len(seated)
        return [
            Placing(
                seat=seat,
                player=player,
                is_bot=player == self.bot,
                place=places_by(scores)[seat],
                score=scores[seat],
                character=characters[seat],
                position=seat,
                breakdown=points[seat],
                traits=chance.sample(
                    [t.id for t in game.traits if t.character in (None, characters[seat])], 4
                ),
                progress=[scores[seat] * n // 7 for n in range(1, 8)],
                left=len(seated) > 1 and chance.random() < 0.01,
            )
            for seat, player in enumerate(seated)
        ]


def latest_again() -> RecordDraft:
    """The latest four-seat game on the first game's site list, as if it had just been played."""
    game = all_games()[0].name
    record = Record.objects.filter(
        game=game, pool=Record.Pool.SITE, seat_count=4, club=None, private=False
    ).latest("pk")
    placings = list(record.placings.select_related("player__user"))
    for each in (record, *placings):
        each.pk = None
    record.public_id, record.played_at = new_id(), timezone.now()
    return RecordDraft(record, placings)


def _copy(rows: Sequence[Model]) -> None:
    """Several times as fast as `bulk_create`."""
    meta, database = rows[0]._meta, connections["default"]
    fields = [field for field in meta.fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    with (
        database.cursor() as cursor,
        cursor.copy(f"COPY {meta.db_table} ({columns}) FROM STDIN") as copy,
    ):
        for row in rows:
            copy.write_row(
                [each.get_db_prep_save(getattr(row, each.attname), database) for each in fields]
            )
