import pytest

from portal.records.services import void_records
from tests.portal.stats.histories import CARD, OTHER_CARD, A, B, C, game, seat


@pytest.fixture
def season(ann, bo, cy, work):
    """Five games, of which the first alone is rated, and the last is void.

    1 Jan   ann A 200 1st    bo B 100 2nd
    2 Jan   bo A 150 1st     ann B 150 1st    cy C 90 3rd
    10 Feb  ann A 100 2nd    cy B 180 1st     bo C 300 3rd, left
    11 Feb  ann A 250, solo
    """
    games = [
        game(seat(ann, 1, 200, A, traits=[CARD]), seat(bo, 2, 100, B)),
        game(
            seat(bo, 1, 150, A, traits=[CARD, OTHER_CARD]),
            seat(ann, 1, 150, B),
            seat(cy, 3, 90, C),
            day=1,
            rated=False,
        ),
        game(
            seat(ann, 2, 100, A),
            seat(cy, 1, 180, B),
            seat(bo, 3, 300, C, left=True),
            day=40,
            rated=False,
        ),
        game(seat(ann, 1, 250, A), day=41),
        game(seat(cy, 1, 999, A), seat(ann, 2, 0, B), day=42),
    ]
    work()
    void_records(games[-1:], "Agreed beforehand")
    work()
    return games
