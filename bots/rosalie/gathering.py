"""The Free Actions that bring a seat the goods it needs: harvests, swaps and trades."""

from collections.abc import Mapping, Sequence

from engine.moves import Move, move
from games.rosalie.box import Needs
from games.rosalie.rules.reach import TRADE_SIZE
from games.rosalie.table import Estate
from games.rosalie.terms import BASICS, ELECTRICITY, GRAFT, HYBRIDS, RESOURCES, SHOVEL, WAND


def gathering(
    estate: Estate, needs: Needs, wilds: int = 0, more_grafts: int = 0, more_wands: int = 0
) -> list[Move] | None:
    """The harvests and swaps that bring these tiles, and as many more as `wilds`, if any do."""
    spare = estate.stock.copy()
    spare[GRAFT] += more_grafts
    spare[WAND] += more_wands
    for colour, count in needs:
        spare[colour] -= count
    ripe = [flower for flower in estate.garden if flower and flower not in estate.harvested]
    moves: list[Move] = []

    def harvest(colours: Sequence[str]) -> bool:
        for flower in ripe:
            if flower.colour in colours and spare[token := WAND if flower.hybrid else GRAFT] > 0:
                spare[token] -= 1
                spare[flower.colour] += 1
                ripe.remove(flower)
                moves.append(flower.harvest)
                return True
        return False

    for colour, _ in needs:
        while spare[colour] < 0 and harvest((colour,)):
            pass
    for colour, _ in needs:
        kind = HYBRIDS if colour in HYBRIDS else BASICS
        while spare[colour] < 0:
            paid: list[str] = []
            while len(paid) < 2:
                if spare[most := max(kind, key=spare.__getitem__)] > 0:
                    spare[most] -= 1
                    paid.append(most)
                elif not harvest(kind):
                    return None
            spare[colour] += 1
            moves.append(move("swap", *sorted(paid, key=kind.index), "for", colour))
    while wilds > sum([spare[colour] for colour in BASICS]) and harvest(BASICS):
        pass
    return moves if not wilds or wilds <= sum([spare[c] for c in BASICS + HYBRIDS]) else None


def trade_for(stock: Mapping[str, int], wanted: str) -> Move | None:
    """A trade of the most plentiful Resources for another, if there are enough. Wands are kept."""
    spare = {good: stock[good] for good in (ELECTRICITY, SHOVEL, GRAFT) if good != wanted}
    if sum(spare.values()) < TRADE_SIZE:
        return None
    paid = []
    for _ in range(TRADE_SIZE):
        paid.append(max(spare, key=spare.__getitem__))
        spare[paid[-1]] -= 1
    return move("trade", *sorted(paid, key=RESOURCES.index), "for", wanted)
