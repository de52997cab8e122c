from tests.games.pollinators.positions import play, position

SIX_COLOURS = "pink-p3 red-p3 yellow2 green2 blue2 purple2"


def result(*seats):
    return play(position(*seats, cycle=7), *["end"] * len(seats)).result()


def test_six_colours_earn_ten_and_the_hand_nothing():
    ended = result(f"red2 blue-p3 | {SIX_COLOURS} bee bee moth bat", "")
    assert ended.scores == (44, 0)
    assert ended.traits == (("bat", "bee", "moth", "flower_bonus"), ())


def test_four_species_earn_ten_more():
    ended = result(f"| {SIX_COLOURS} bee beetle moth bat", "")
    assert ended.scores[0] == 54
    assert ended.breakdown[0] == {
        "flowers": 14,
        "pollinators": 20,
        "flower_bonus": 10,
        "pollinator_bonus": 10,
    }


def test_five_colours_earn_no_bonus():
    assert result("| red1 yellow1 green1 blue1 purple1 red1", "").scores[0] == 6


def test_more_flowers_break_a_tie():
    seven, eight = "| red2" + " red1" * 6, "|" + " yellow1" * 4 + " blue1" * 3 + " green1"
    ended = result(seven, eight)
    assert (ended.scores, ended.places) == ((8, 8), (2, 1))


def test_a_full_tie_is_shared():
    assert result("| red2", "| red1", "| blue2").places == (1, 3, 1)
