"""Time the matching of many waiting requests, all for the same game, and judge its tables.

python -m benchmarks.seek_matching [--requests 1000]
"""

import argparse
import random
import time
from collections.abc import Callable
from dataclasses import replace
from statistics import mean

from portal.seeks.matching import Candidate, form_tables

CLUBS = 20


def newcomer(number: int, chance: random.Random) -> Candidate:
    """Everyone has the starting rating, and takes anyone."""
    return Candidate(number, number, 1500)


def mixed(number: int, chance: random.Random) -> Candidate:
    """Half limit the ratings, a third ask for their club, and each has blocked three players."""
    rating, club = round(chance.gauss(1500, 200)), chance.randrange(CLUBS)
    avoids = {max(0, number + chance.randint(-50, 50)) for _ in range(3)}
    made = Candidate(number, number, rating, member_of={club}, avoids=avoids)
    if chance.random() < 1 / 2:
        reach = chance.choice([50, 100, 200])
        made = replace(made, lowest=rating - reach, highest=rating + reach)
    return replace(made, club=club) if chance.random() < 1 / 3 else made


def hopeless(number: int, chance: random.Random) -> Candidate:
    """Each asks for a club of their own, so every pair is tried and none fits."""
    return Candidate(number, number, chance.gauss(1500, 200), club=number, member_of={number})


def measure(make: Callable[[int, random.Random], Candidate], count: int, seats: int) -> str:
    chance = random.Random(1)
    waiting = [make(number, chance) for number in range(count)]
    began = time.process_time()
    tables = list(form_tables(waiting, seats))
    seconds = time.process_time() - began
    spreads = [table[-1].rating - table[0].rating for table in tables]
    return (
        f"{make.__name__:8} {seats} seats: {seconds:.3f} s of CPU; "
        f"{len(tables) * seats} of {count} seated; mean rating spread {mean(spreads or [0]):.0f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=1000)
    count = parser.parse_args().requests
    for make in (newcomer, mixed, hopeless):
        for seats in (2, 3, 4):
            print(measure(make, count, seats))


if __name__ == "__main__":
    main()
