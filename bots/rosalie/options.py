"""The choices worth searching. Each is a run of moves, with any harvests and swaps it needs."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from bots.rosalie import layout
from bots.rosalie.features.edition import hybrid_vp
from bots.rosalie.gathering import gathering, trade_for
from engine.moves import Move, move
from games.rosalie.box import Flower
from games.rosalie.garden import PLOTS, SITES
from games.rosalie.rules import actions, cultivate, flower_show, free_actions, gains, income
from games.rosalie.rules.care_advice import suggested_plan
from games.rosalie.rules.care_phase import AS_SUGGESTED
from games.rosalie.rules.construct import BUILD
from games.rosalie.rules.contracts import FINISHED, movable
from games.rosalie.rules.planting import PLANT, has_room
from games.rosalie.rules.reach import TRADE_SIZE
from games.rosalie.rules.research import COLLECT, research_moves
from games.rosalie.rules.steps import DECISIONS
from games.rosalie.table import Estate, Step, Table
from games.rosalie.terms import (
    BASICS,
    CHIPS,
    COLOURS,
    COPY_FEES,
    CYCLES,
    DEBT_PRICE,
    ELECTRICITY,
    FEATURES,
    GRAFT,
    LAST_ROUND,
    PRESENT,
    PRESENT_GARDENERS,
    SHOVEL,
    SUPPLIES_PRICE,
    TRACK_LENGTH,
    UNIQUE_FEATURES,
    WAND,
)

Option: TypeAlias = tuple[Move, ...]

A_WAND, GRAFTS = move("take", WAND), move("take", GRAFT, GRAFT)
POWER = move("take", ELECTRICITY, ELECTRICITY)


def options(table: Table, estate: Estate) -> list[Option]:
    """At least one answer to the decision at hand."""
    step = estate.steps[-1]
    narrow = NARROWED.get(step.kind)
    chosen = list(narrow(table, estate, step)) if narrow else []
    return chosen or [(each,) for each in DECISIONS[step.kind].choices(table, estate, step)]


def abilities_to_use(table: Table, estate: Estate) -> list[Option]:
    return [
        (move("use", ability.id),)
        for ability in estate.abilities
        if ability.free_action and gains.usable(table, estate, ability)
    ]


def extras(table: Table, estate: Estate) -> list[Option]:
    """The Free Actions with which to round off a turn."""
    found = abilities_to_use(table, estate)
    if estate.stock[GRAFT]:
        first, second = estate.seedlings
        found += [(move("hasten", f.id),) for f in (first + second if has_room(estate) else second)]
    if trade := trade_for(estate.stock, WAND):
        found.append((trade,))
    if not estate.can_pay(SUPPLIES_PRICE):
        return found
    last_turn = table.cycle == CYCLES[table.round]
    if estate.gardeners:
        lots = [(A_WAND, A_WAND), (A_WAND, GRAFTS)]
        if last_turn:
            lots += [(GRAFTS, GRAFTS), *[(POWER, POWER)] * bool(estate.big_robots)]
        found += [(free_actions.SUPPLIES, *each) for each in lots]
    if table.round >= 4 and last_turn and any(layout.views(estate.features)):
        found += _rearrangements(estate)
    return found


def _rearrangements(estate: Estate) -> Iterator[Option]:
    gain, a, b = layout.best_flower_exchange(estate)
    if gain > 0:
        a, b = (a, b) if estate.garden[a] else (b, a)
        yield (free_actions.MOVE_FLOWERS, move("move-flower", PLOTS[a], PLOTS[b]))
    gain, a, b = layout.best_feature_exchange(estate)
    if gain > 0:
        a, b = (a, b) if estate.features[a] else (b, a)
        yield (free_actions.MOVE_FEATURES, move("move-feature", SITES[a].name, SITES[b].name))


def row_actions(table: Table, estate: Estate, row: str) -> list[Option]:
    """The ways to begin a row's own action."""
    if row == PRESENT:
        return list(_presentations(table, estate))
    return [] if actions.hindrance(table, estate, row) else [(actions.ACT[row],)]


def other_actions(table: Table, estate: Estate) -> list[Option]:
    """Copying a rival's action, and moving on in Research. They go with any row but Present."""
    fee, space = COPY_FEES[table.round], table.markers[estate.seat][0]
    copies: list[Option] = [
        (actions.COPY[row],)
        for row, owner in table.boards[estate.seat].items()
        if owner != estate.seat and row != PRESENT
        if not actions.hindrance(table, estate, row, fee=fee)
    ]
    advances = [each for each in research_moves(table, estate) if each.kind == "research"]
    return [*copies, *zip(advances[: max(1, TRACK_LENGTH - space)])]


def research_bonuses(table: Table, estate: Estate) -> list[Move]:
    return COLLECT[: table.markers[estate.seat][0]]


def _presentations(table: Table, estate: Estate) -> Iterator[Option]:
    if estate.gardeners < PRESENT_GARDENERS[1]:
        return
    needs = table.box.chip_needs
    ways = [gathering(estate, needs[chip]) for chip in flower_show.buyers_in_reach(table, estate)]
    for moves in dict.fromkeys(tuple(way) for way in ways if way is not None):
        for spaces, staff in PRESENT_GARDENERS.items():
            if estate.gardeners >= staff:
                yield (*moves, move("present", spaces))


def _nudges(table: Table, estate: Estate, step: Step) -> Iterator[Option]:
    """Up the chart, with a buyer that the estate can serve if there is one with room to rise."""
    rising = [
        move("nudge", chip, way)
        for chip in CHIPS
        for way in ("up", "right")
        if flower_show.neighbour(table, chip, way)
    ]
    served = [nudge for nudge in rising if estate.holds(table.box.chip_needs[nudge.args[0]])]
    yield from zip(served or rising)


def _purchases(table: Table, estate: Estate, step: Step) -> Iterator[Option]:
    """The extra draw is weighed apart, since a search would see its cards before paying."""
    for row in (*table.market, estate.drawn):
        for flower in row:
            if (option := purchase(table, estate, flower)) is not None:
                yield option


def purchase(table: Table, estate: Estate, flower: Flower) -> Option | None:
    if not flower.hybrid:
        return None if cultivate.hindrance(table, estate, flower) else (flower.buy,)
    moves = _breeding(estate, flower) if has_room(estate) else None
    return None if moves is None else (*moves, flower.buy)


def _breeding(estate: Estate, flower: Flower) -> list[Move] | None:
    """How to come by a Hybrid's parents and Wand, if need be by a trade or fetching supplies."""
    moves = gathering(estate, flower.parents)
    if moves is not None:
        if estate.stock[WAND]:
            return moves
        picks = sum(each.kind == "harvest" for each in moves)
        if trade := trade_for(estate.stock | {GRAFT: estate.stock[GRAFT] - picks}, WAND):
            return [trade, *moves]
    if estate.gardeners and estate.can_pay(SUPPLIES_PRICE):
        moves = gathering(estate, flower.parents, more_grafts=2)
        if moves is not None:
            return [free_actions.SUPPLIES, A_WAND, GRAFTS, *moves]
    return None


def _plots(table: Table, estate: Estate, step: Step) -> Iterator[Option]:
    for plot in _best_plots(table, estate, table.box.flowers[step.what]):
        yield (PLANT[plot],)


def _growth(table: Table, estate: Estate, step: Step) -> Iterator[Option]:
    flower = max(estate.seedlings[0], key=lambda seedling: seedling.vp)
    for plot in _best_plots(table, estate, flower):
        yield (move("grow", flower.id, PLOTS[plot]),)
    if None not in estate.garden:
        yield (income.LET_WITHER,)


def _best_plots(table: Table, estate: Estate, flower: Flower) -> list[int]:
    fine = 0 if table.round == LAST_ROUND else hybrid_vp(table.box) - 0.5
    return layout.best_plots(estate, flower, fine)


def _buildings(table: Table, estate: Estate, step: Step) -> Iterator[Option]:
    sites = layout.empty_sites(estate, 1 if table.round == LAST_ROUND else hybrid_vp(table.box))
    for feature, copies in FEATURES.items():
        if estate.features.count(feature) < copies:
            yield (BUILD[feature][sites[-1 if feature in UNIQUE_FEATURES else 0]],)


def sequels(table: Table, estate: Estate) -> list[Option]:
    """A repeat of the turn's action, or an ability that follows it."""
    closings = actions.ways_to_close(table, estate, estate.steps[-1])
    return [(each,) for each in closings if each is not actions.END]


def completions(table: Table, estate: Estate) -> Iterator[Option]:
    for contract in movable(estate):
        if (moves := gathering(estate, contract.needs, contract.wilds)) is not None:
            yield (*moves, move("complete", contract.id))


def _wild_tiles(table: Table, estate: Estate, step: Step) -> Iterator[Option]:
    """The Basic tile, or else the Hybrid, of which most are left after the Contracts' needs."""
    spare = {colour: estate.stock[colour] for colour in COLOURS if estate.stock[colour]}
    for slot in range(FINISHED):
        for contract in estate.contracts[slot]:
            for colour, count in contract.needs:
                if colour in spare:
                    spare[colour] -= count * (len(contract.ribbons) - slot)
    yield (move("pay", max(spare, key=lambda colour: (colour in BASICS, spare[colour]))),)


def _care(table: Table, estate: Estate, step: Step) -> Iterator[Option]:
    """The suggested plan, after any trades that save a flower."""
    yield (AS_SUGGESTED,)
    if trade_for(estate.stock, SHOVEL) and suggested_plan(table, estate).given_up:
        stock, trades = estate.stock.copy(), []
        while trade := trade_for(stock, SHOVEL):
            trades.append(trade)
            for good in trade.args[:TRADE_SIZE]:
                stock[good] -= 1
            yield (*trades, AS_SUGGESTED)


def _sales(table: Table, estate: Estate, step: Step) -> Iterator[Option]:
    trade = trade_for(estate.stock, WAND)
    for chip in CHIPS:
        moves = gathering(estate, table.box.chip_needs[chip])
        if moves is None and trade:
            moves = gathering(estate, table.box.chip_needs[chip], more_wands=1)
            moves = moves and [trade, *moves]
        if moves is not None:
            yield from [(*moves, sale) for sale in flower_show.SELL[chip]]
    yield (flower_show.PASS,)


def _round_ends(table: Table, estate: Estate, step: Step) -> Iterator[Option]:
    """Which tiles to keep. At the end of the game, the first way settles all that can be."""
    endings = income.ways_to_end_round(table, estate, step)
    yield from zip(endings[:1] if table.round == LAST_ROUND else endings)


def repayments(table: Table, estate: Estate) -> list[Option]:
    """Debt is worth repaying early only just before it bears interest."""
    most = min(estate.debt, estate.coins // DEBT_PRICE) * table.autumn
    return [(free_actions.REPAY_DEBT,) * count for count in range(most + 1)]


NARROWED: dict[str, Callable[[Table, Estate, Step], Iterator[Option]]] = {
    "nudge": _nudges,
    "buy": _purchases,
    "plant": _plots,
    "grow": _growth,
    "build": _buildings,
    "care": _care,
    "wild": _wild_tiles,
    "show": _sales,
    "round-end": _round_ends,
}
