"""Positions for worked examples, on fixture components that no retuning can change."""

from itertools import count, product

import msgspec
import pytest

from engine import IllegalMove
from games.rosalie import terms
from games.rosalie.box import Box, Contract, Flower
from games.rosalie.characters import ABILITIES, CHARACTERS
from games.rosalie.edition import BasicFace, ContractFace, HybridFace, Values
from games.rosalie.rules import rounds, scoring, setup
from games.rosalie.skills import SKILLS
from games.rosalie.state import RosalieState
from games.rosalie.terms import CHIPS, FLAGS, Phase

PLAIN = {"care": 0, "charm": 0, "fragrance": 1, "flag": "japan", "vp": 0, "two_season": True}
BASIC = PLAIN | {"name": "Rose", "colour": "red", "price": (6, 6), "tier": (0, 0)}
HYBRID = PLAIN | {"name": "Hybrid", "colour": "purple", "parents": ("red", "white")}
CONTRACT = {"name": "Order", "tiles": ("red", "red"), "ribbons": ({"coins": 1},) * 3, "vp": 0}
CONTEST = {"name": "Contest", "early": 2, "late": 4, "reward": 8, "penalty": 3}
WHITE_SIDE = dict(zip(CHIPS, ("stay", "up", "right", "curve"), strict=True))

VALUES = {
    "fees": dict(zip(terms.ROWS, (0, 6, 8, 0, 7, 5), strict=False), repeat=4),
    # A cell pays 2 + 2 * (row + column) VP, or twice that in Coins.
    "chart": {
        "vp": [[2 + 2 * (row + column) for column in range(4)] for row in range(4)],
        "coins": [[4 + 4 * (row + column) for column in range(4)] for row in range(4)],
        "vp_arrows": [["left"] * 4] * 4,
        "coin_arrows": [["down"] * 4] * 4,
        "chip_starts": [(2, 2)] * 4,
    },
    "charm": {"lowest": -3, "rows": [0] * 5 + [1, 1, 2, 2, 3, 3], "overflow_coins": 1},
    "award": {"columns": [0, 1, 1, 2, 2, 3, 3, 3], "skills": [2, 5]},
    "automation": {
        "small_length": 4,
        "small_robots": (1, 3),
        "big_robots": (1, 3, 5, 7),
        "big_care": (1, 2, 2, 3, 3, 4, 4),
    },
    "mills": {
        "windmill_supply": (2, 2, 2),
        "first_watermill": {id: {"shovel": 1} for id in CHARACTERS},
    },
    "research": [{"coins": space} for space in range(1, 11)],
    "contract_tiles": [{"graft": 1}, {"shovel": 1}, {"wand": 1}],
    "buyer_chips": {colour: [colour] * 3 for colour in terms.HYBRIDS} | {"mixed": terms.HYBRIDS},
    "milestones": {"staff": {"item": "hired", "count": 2}},
    "events": {id: CONTEST | {"item": "flowers"} for id in ("fair", "fete")},
    "flag_tiles": {flag: CONTEST | {"item": flag} for flag in FLAGS},
    "demand": {
        f"demand-{players}{letter}": {
            "players": players,
            "white": WHITE_SIDE,
            "brown": dict.fromkeys(CHIPS, "up"),
        }
        for players, letter in product((2, 3, 4), "abc")
    },
    "solo_cards": {
        f"mio-{n}": {"row": "hire", "chip": "purple", "rounds": [5, 7] if n < 6 else [6]}
        for n in range(12)
    },
    "ability_cards": {
        card.id: {"gain": {"shovel": 1}, "starred": number % 2 == 0}
        for character in CHARACTERS.values()
        for number, card in enumerate(character.cards)
    },
    "starter_flowers": {
        f"{colour}-{side}": PLAIN | {"name": "Starter", "colour": colour} | face
        for colour in terms.BASICS
        for side, face in (
            ("plain", {"price": 5}),
            ("wild", {"price": 3, "charm": -1, "bonus": {"graft": 1}}),
        )
    },
    "basic_flowers": {f"basic-{n}": BASIC for n in range(38)},
    "hybrid_flowers": {f"hybrid-{n}": HYBRID for n in range(30)},
    "starter_contracts": {f"starter-{n}": CONTRACT for n in range(8)},
    "contracts": {f"contract-{n}": CONTRACT for n in range(30)},
}
BOX = Box("fixture", msgspec.convert(VALUES, Values))
_numbers = count()


def flower(**face):
    """A Basic flower: red, at 6 Coins, and otherwise worth and needing nothing."""
    return _register(BOX.flowers, Flower, msgspec.convert(BASIC | face, BasicFace))


def hybrid(**face):
    return _register(BOX.flowers, Flower, msgspec.convert(HYBRID | face, HybridFace))


def contract(**face):
    """Two red tiles for 1 Coin, three times over."""
    return _register(BOX.contracts, Contract, msgspec.convert(CONTRACT | face, ContractFace))


def _register(cards, kind, face):
    card = kind(f"card-{next(_numbers)}", face)
    cards[card.id] = card
    return card


def flowers(number, **face):
    return [flower(**face) for _ in range(number)]


class Scene:
    """A table on which seat 0, `me`, goes first with 20 Coins, no Debt and no abilities."""

    def __init__(self, seats=2, round=1, **mine):
        self.table = setup.lay_table(BOX, seats, 1, frozenset({"first_seat_starts"}))
        self.table.round, self.table.cycle, self.table.turn, self.table.queue = round, 1, 1, ()
        self.table.milestone_flag = "england"
        self.state = RosalieState(self.table)
        self.me = self.table.estates[0]
        for seat in range(seats):
            self.give(seat, character="kodemari", coins=20, debt=0)
        self.give(0, **mine)

    def __getitem__(self, seat):
        return self.table.estates[seat]

    def give(self, seat, **holdings):
        """Set an estate's fields, its goods by name, its VP, or its abilities by id."""
        estate = self[seat]
        for name, value in holdings.items():
            if name in estate.stock:
                estate.stock[name] = value
            elif name == "vp":
                estate.earned = {"bonuses": value}
            elif name in ("abilities", "cards"):
                setattr(estate, name, tuple((ABILITIES | SKILLS)[id] for id in value))
            elif name in ("garden", "features", "columns"):
                self._lay_out(estate, name, value)
            elif name in ("contracts", "seedlings"):
                slots = [*value, (), (), ()][: len(getattr(estate, name))]
                setattr(estate, name, tuple(map(tuple, slots)))
            else:
                setattr(estate, name, value)
        self.state.refresh()
        return self

    def _lay_out(self, estate, name, value):
        if name == "columns":
            columns = value
        else:
            setattr(estate, name, tuple(value))
            columns = max(1, (len(estate.garden) + 2) // 3, len(estate.features) // 3 + 1)
        estate.garden = (estate.garden + (None,) * 12)[: 3 * columns]
        estate.features = (estate.features + (None,) * 12)[: 3 * columns - 1]

    def offer(self, *cards):
        """Put flowers at the left of their Market rows."""
        for card in cards:
            rows = list(self.table.market)
            row = 2 if card.hybrid else 0
            rows[row] = (card, *rows[row][:-1])
            self.table.market = tuple(rows)
        return self

    def rows(self):
        self.table.cycle -= 1
        return self._after(Phase.ACTIONS)

    def turn(self, row):
        """My turn, having chosen this row."""
        for estate in self.table.estates:
            estate.row = row
        return self._after(Phase.ROWS)

    def care(self):
        self.table.cycle = terms.CYCLES[self.table.round]
        return self._after(Phase.ACTIONS)

    def contracts(self):
        return self.care().play("care planned")

    def show(self):
        return self._after(Phase.CARE)

    def income(self):
        return self._after(Phase.SHOW)

    def administration(self):
        return self._after(Phase.INCOME)

    def _after(self, phase):
        self.table.phase = phase
        rounds.proceed(self.table)
        self.state.refresh()
        return self

    def play(self, *moves, seat=0):
        for move in moves:
            self.state.apply(seat, move)
        return self

    def refuses(self, move, seat=0):
        """The reason why a move is rejected, having checked that it changes nothing."""
        before = self.state.dump()
        with pytest.raises(IllegalMove) as refusal:
            self.state.apply(seat, move)
        assert self.state.dump() == before
        return str(refusal.value)

    def moves(self, kind, seat=0):
        return [move.id for move in self.state.legal_moves(seat) if move.kind == kind]

    def offered(self, move, seat=0):
        return next(offer for offer in self.state.guide(seat).offers if offer.id == move)

    def asked(self, seat=0):
        """The kind of decision that a seat faces."""
        return self[seat].steps[-1].kind if self[seat].steps else None

    def stock(self, *goods):
        return tuple(self.me.stock[good] for good in goods)

    def points(self):
        return scoring.breakdown(self.table, self.me)


def income_of(*abilities, **mine):
    """The scene after I take the chart's Coins, with no idle Gardeners."""
    return Scene(abilities=abilities, **{"gardeners": 0} | mine).income().play("income coins")


def ability_vp(*abilities, **mine):
    return income_of(*abilities, **mine).me.earned.get("abilities", 0)
