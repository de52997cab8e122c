from games.rosalie import GAME
from games.rosalie.rules import rounds, setup
from games.rosalie.state import RosalieState
from games.rosalie.terms import Phase
from tests.games.rosalie.scenes import BOX


def deal(seats, *options):
    table = setup.lay_table(BOX, seats, 1, frozenset({"first_seat_starts", *options}))
    rounds.proceed(table)
    return RosalieState(table)


def play_first(state, seat):
    state.apply(seat, state.legal_moves(seat)[0])


def as_nana(*options):
    state = deal(1, *options)
    state.apply(0, "character nana")
    play_first(state, 0)
    return state


def test_later_seats_get_more_coins_and_pick_characters_first():
    state = deal(4)
    assert [(e.coins, e.debt) for e in state.table.estates] == [(50, 5), (51, 5), (52, 5), (53, 5)]
    for seat in (3, 2, 1, 0):
        assert state.to_act() == [seat]
        assert len(state.legal_moves(seat)) == 3 + seat
        play_first(state, seat)
    assert state.to_act() == [0, 1, 2, 3]
    assert state.table.order == (0, 1, 2, 3)


def test_coins_and_order_run_clockwise_from_a_drawn_start_player():
    table = next(t for seed in range(50) if (t := GAME.new(4, seed).table).start_player == 2)
    assert table.order == (2, 3, 0, 1)
    assert [estate.coins for estate in table.estates] == [52, 53, 50, 51]
    assert rounds.waited_for(table) == [1]


def test_the_common_table_is_laid_out():
    table = GAME.new(3, 5).table
    values = table.box.values
    assert [[f.hybrid for f in row] for row in table.market] == [[False] * 4] * 2 + [[True] * 4]
    assert len(table.display) == 4
    assert sorted(table.chips.values()) == sorted(values.chart.chip_starts)
    assert [tile in values.events for tile in table.contests] == [True, False, True, False]
    assert table.milestone_flag not in [table.box.contests[tile].item for tile in table.contests]
    assert [values.demand[tile].players for tile in table.demand] == [3, 3, 3]


def test_a_game_has_29_cycles():
    state, cycles = deal(4), set()
    while waiting := state.to_act():
        if state.table.phase is Phase.ROWS:
            cycles.add((state.round, state.table.cycle))
        moves = state.legal_moves(waiting[0])
        state.apply(waiting[0], next((m for m in moves if m.id == "research 1"), moves[0]))
    by_round = [sum(round == number for round, _ in cycles) for number in range(1, 8)]
    assert by_round == [3, 3, 4, 4, 5, 5, 5]


def test_kept_cards_cost_interest_and_starters_are_paid_for_and_planted():
    state = as_nana()
    cards = ["nana-recruiter", "nana-bed-and-board", "nana-welcome-gift", "nana-labour-of-love"]
    for card, feature in zip(cards, ("statue", "arch", "fountain", "gazebo"), strict=True):
        state.apply(0, f"card {card} {feature}")
    state.apply(0, "starter red-wild")
    assert "starter red-plain" not in [move.id for move in state.legal_moves(0)]
    state.apply(0, "starter pink-wild")
    me = state.table.estates[0]
    assert (me.interest, me.coins, me.charm) == (8, 44, -2)
    assert (me.stock["shovel"], me.stock["graft"]) == (4, 2)
    assert [f and f.id for f in me.garden] == ["red-wild", "pink-wild", None]
    assert [len(slot) for slot in me.contracts] == [1, 0, 0, 0]
    assert [ability.id for ability in me.abilities] == ["nana-open-door"]


def test_a_first_game_offers_only_the_starred_cards():
    assert len(as_nana().legal_moves(0)) == 7
    offered = [move.args[0] for move in as_nana("first_game").legal_moves(0)]
    assert offered == [
        "nana-recruiter",
        "nana-training",
        "nana-guided-walks",
        "nana-labour-of-love",
    ]


def test_random_characters_are_dealt_without_a_pick():
    table = deal(4, "random_characters").table
    assert table.phase is Phase.SETUP
    assert len({estate.character for estate in table.estates}) == 4


def test_a_draft_stays_secret_until_all_have_finished():
    state = deal(2, "random_characters")
    before = state.view(1)["estates"]
    state.log = []
    while 0 in state.to_act():
        play_first(state, 0)
    assert state.view(1)["estates"] == before
    assert {event.only for event in state.log} == {0}
