"""The least that a game needs for a searching bot: an evaluation that reads the scores."""

from bots.evaluation import Evaluation, lead
from bots.search import Beam


class ByScore(Evaluation):
    names = ("constant", "lead")
    stages = 1
    first_guess = {"lead": 1}

    def features(self, state, seat):
        return (1, lead([garden.score(state.cards) for garden in state.gardens], seat))

    def stage(self, state, seat):
        return 0

    def key(self, state, seat):
        return (state.step, state.points_left, repr(state.gardens))

    def closes(self, move):
        return move.id == "end"


BEAM = Beam(ByScore.unfitted(), width=4, nodes=200, seconds=10)
