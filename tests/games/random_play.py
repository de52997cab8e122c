"""Random play for any game, including moves by seats that are not waited for."""

OUT_OF_TURN = 0.15
LONGEST_GAME = 20_000


def random_moves(state, rng):
    """Yield (seat, move) until the game ends. The caller applies each."""
    for _ in range(LONGEST_GAME):
        waited_for = state.to_act()
        if not waited_for:
            return
        seat = rng.randrange(state.seats)
        if rng.random() > OUT_OF_TURN or not state.legal_moves(seat):
            seat = rng.choice(waited_for)
        yield seat, rng.choice(state.legal_moves(seat))
    raise AssertionError(f"The game has not ended after {LONGEST_GAME} moves.")
