"""Self-play, from which `python -m bots.fit pollinators` learns the value function."""

from functools import lru_cache
from random import Random

from msgspec.structs import replace

from bots.playing import play_out
from bots.pollinators.search import Planner
from bots.pollinators.value import PollinatorsValue, observe_all
from bots.training import Course, Episode, Recorder
from engine import Edition, Move
from games.pollinators import GAME
from games.pollinators.edition import Pollinator, Values
from games.pollinators.printed import COLOURS

RANDOM_EDITIONS = 40
RANDOM_SHARE = 0.4
EXPLORATION = 0.08
ALTERNATIVES = 8
SEAT_COUNTS = (2, 2, 2, 3, 4)
"""Two seats come up most, since their games are the cheapest to play."""


def self_play(value: PollinatorsValue, seed: int) -> list[Episode]:
    """One game. Each seat gives two episodes: of its own points, and of one rival's."""
    rng = Random(seed)
    edition = rng.choice(list(GAME.editions.values()))
    if rng.random() < RANDOM_SHARE:
        edition = random_edition(rng.randrange(RANDOM_EDITIONS))
    state = GAME.new(rng.choice(SEAT_COUNTS), seed, edition=edition)
    recorders = [
        {viewer: Recorder(), rng.choice(state.rivals(viewer)): Recorder()}
        for viewer in range(state.seats)
    ]

    def plan_for(seat: int) -> list[Move]:
        own_turn = seat == state.active
        shortlist = ALTERNATIVES if own_turn and rng.random() < EXPLORATION else 1
        bot = Planner(value, width=4, nodes=200, shortlist=shortlist)
        line = rng.choice(bot.lines(state.sample(seat, rng.getrandbits(128)), seat))
        if not (own_turn and line.sure):
            seen = observe_all(line.state, seat, ending=own_turn)
            for subject, recorder in recorders[seat].items():
                recorder.played(seen[subject])
        return line.plan(seat)

    turn = None
    for _ in play_out(state, plan_for):
        if state.turn != turn and state.to_act():
            turn, viewer = state.turn, rng.randrange(state.seats)
            seen = observe_all(state, viewer, ending=False)
            for subject, recorder in recorders[viewer].items():
                recorder.played(seen[subject])
    result = state.result()
    assert result is not None
    return [
        recorder.finish([result.breakdown[subject][category] for category in value.categories])
        for by_subject in recorders
        for subject, recorder in by_subject.items()
    ]


@lru_cache(RANDOM_EDITIONS)
def random_edition(number: int) -> Edition[Values]:
    """Flowers priced between those of two shipped editions, with new points and combos."""
    rng = Random(number)
    shipped = [edition.values for edition in GAME.editions.values()]
    base, other = rng.choice(shipped), rng.choice(shipped)
    flowers = tuple(
        replace(flower, points=max(1, rng.choice((flower, twin)).points + rng.randint(-1, 1)))
        for flower, twin in zip(base.flowers, other.flowers, strict=True)
    )
    scale, size = rng.uniform(0.8, 2.4), rng.choice((3, 4))

    def varied(pollinator: Pollinator) -> Pollinator:
        length = pollinator.alike or size + (rng.random() < 0.25)
        combos = [rng.choices(COLOURS, (1, 8, 5, 4, 4, 4), k=length) for _ in pollinator.combos]
        points = max(1, round(scale * length) + rng.randint(-1, 1))
        return replace(pollinator, points=points, combos=tuple(map(tuple, combos)))

    values = Values(
        flowers,
        {species: varied(pollinator) for species, pollinator in base.pollinators.items()},
        replace(other.actions, fertilizer_points=rng.randint(1, 3)),
    )
    return Edition(f"random-{number}", "random", "", values, {})


COURSE = Course(
    PollinatorsValue, self_play, generations=30, games=100, width=48, decay=0.6, reuse=6
)
