"""The choices worth searching. Each is a run of moves, with any harvests and swaps it needs."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from bots.rosalie import layout
from bots.rosalie.forecast import rough_vp
from engine.moves import Move, move
from games.rosalie.box import Flower, Needs
from games.rosalie.garden import PLOTS, SITES
from games.rosalie.rules import actions, cultivate, flower_show, free_actions, gains, income
from games.rosalie.rules.care_phase import AS_SUGGESTED
from games.rosalie.rules.construct import BUILD
from games.rosalie.rules.contracts import movable
from games.rosalie.rules.planting import PLANT, has_room
from games.rosalie.rules.research import COLLECT, research_moves
from games.rosalie.rules.steps import DECISIONS, SKIP
from games.rosalie.table import Estate, Step, Table
from games.rosalie.terms import (
    BASICS,
    CHIPS,
    COPY_FEES,
    ELECTRICITY,
    FEATURES,
    GRAFT,
    HYBRIDS,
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
SUPPLIES = [(A_WAND, A_WAND), (A_WAND, GRAFTS), (GRAFTS, GRAFTS), (POWER, POWER)]
BONUSES_TRIED = 4


def options(table: Table, estate: Estate) -> list[Option]:
    """At least one answer to the decision at hand."""
    step = estate.steps[-1]
    narrow = NARROWED.get(step.kind)
    chosen = list(narrow(table, estate, step)) if narrow else []
    return chosen or [(each,) for each in DECISIONS[step.kind].choices(table, estate, step)]


def gathering(
    estate: Estate, needs: Needs, wilds: int = 0, more_grafts: int = 0
) -> list[Move] | None:
    """The harvests and swaps that bring these tiles, and as many more as `wilds`, if any do."""
    spare = estate.stock.copy()
    spare[GRAFT] += more_grafts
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
    if not estate.can_pay(SUPPLIES_PRICE):
        return found
    if estate.gardeners and table.cycle >= 3:
        found += [
            (free_actions.SUPPLIES, *lots) for lots in SUPPLIES[: 3 + bool(estate.big_robots)]
        ]
    if table.round >= 4 and any(layout.views(estate.features)):
        gain, a, b = layout.best_flower_exchange(estate)
        if gain > 1:
            a, b = (a, b) if estate.garden[a] else (b, a)
            found.append((free_actions.MOVE_FLOWERS, move("move-flower", PLOTS[a], PLOTS[b])))
        worth, a, b = layout.best_feature_exchange(estate)
        if worth > 1 and estate.columns > 1:
            a, b = (a, b) if estate.features[a] else (b, a)
            sites = SITES[a].name, SITES[b].name
            found.append((free_actions.MOVE_FEATURES, move("move-feature", *sites)))
    return found


def _action(table: Table, estate: Estate, step: Step) -> Iterator[Option]:
    """Before the row is chosen, the actions of every open row."""
    board = table.boards[estate.seat]
    rows = [estate.row] if estate.row else actions.open_rows(board)
    for row in rows:
        if row == PRESENT:
            yield from _presentations(table, estate)
        elif not actions.hindrance(table, estate, row):
            yield (actions.ACT[row],)
    if rows == [PRESENT]:
        return
    for row, owner in board.items():
        copyable = owner != estate.seat and row != PRESENT
        if copyable and not actions.hindrance(table, estate, row, fee=COPY_FEES[table.round]):
            yield (actions.COPY[row],)
    space = table.markers[estate.seat][0]
    advances = [each for each in research_moves(table, estate) if each.kind == "research"]
    yield from zip(advances[: max(1, TRACK_LENGTH - space)])
    best = _bonuses(table, estate)
    yield from zip(best[:-1] or best)


def _bonuses(table: Table, estate: Estate) -> list[Move]:
    """The Research bonuses that look best, in order."""
    research = table.box.values.research
    short = sum([flower.care for flower in estate.garden if flower]) > 3 * estate.gardeners

    def appeal(space: int) -> float:
        bonus = research[space]
        wanted = (SHOVEL in bonus and short) or (ELECTRICITY in bonus and estate.big_robots > 0)
        return rough_vp(bonus) + 1.5 * wanted

    reached = range(min(table.markers[estate.seat][0], TRACK_LENGTH))
    tried = BONUSES_TRIED + (len(reached) > 7)
    return [COLLECT[space] for space in sorted(reached, key=appeal, reverse=True)[:tried]]


def _second_bonus(table: Table, estate: Estate, step: Step) -> Iterator[Option]:
    best, first = _bonuses(table, estate), COLLECT[step.count - 1]
    yield from zip(best[best.index(first) + 1 :] if first in best else best)


def _presentations(table: Table, estate: Estate) -> Iterator[Option]:
    if estate.gardeners < PRESENT_GARDENERS[1]:
        return
    for chip in flower_show.buyers_in_reach(table, estate):
        if (moves := gathering(estate, table.box.chip_needs[chip])) is not None:
            for spaces, staff in PRESENT_GARDENERS.items():
                if estate.gardeners >= staff:
                    yield (*moves, move("present", spaces))


def _nudges(table: Table, estate: Estate, step: Step) -> Iterator[Option]:
    for chip in CHIPS:
        for way in ("up", "right"):
            if flower_show.neighbour(table, chip, way):
                yield (move("nudge", chip, way),)


def _purchases(table: Table, estate: Estate, step: Step) -> Iterator[Option]:
    """No extra draw: a search would see its cards before paying for them."""
    for row in (*table.market, estate.drawn):
        for flower in row:
            if flower.hybrid:
                if has_room(estate) and (moves := _breeding(estate, flower)) is not None:
                    yield (*moves, flower.buy)
            elif not cultivate.hindrance(table, estate, flower):
                yield (flower.buy,)


def _breeding(estate: Estate, flower: Flower) -> list[Move] | None:
    """How to come by a Hybrid's parents and Wand, if need be by fetching supplies."""
    wands = estate.stock[WAND]
    if wands and (moves := gathering(estate, flower.parents)) is not None:
        return moves
    if estate.gardeners and estate.can_pay(SUPPLIES_PRICE):
        moves = gathering(estate, flower.parents, more_grafts=2)
        if moves is not None:
            return [free_actions.SUPPLIES, A_WAND, GRAFTS, *moves]
    return None


def _gifts(table: Table, estate: Estate, step: Step) -> Iterator[Option]:
    """A free flower is common enough that only the likeliest are tried."""
    scents = [flower.fragrance for flower in estate.garden if flower]
    later = LAST_ROUND - table.round

    def appeal(flower: Flower) -> float:
        upkeep = later * (0.7 * flower.two_season - 0.6 * flower.care)
        rest = 1.5 * (flower.charm - scents.count(flower.fragrance) - flower.tier[table.autumn])
        return flower.vp + rough_vp(flower.bonus) + upkeep + rest

    basics = [f for row in table.market[:-1] for f in row if cultivate.fits(table, estate, f)]
    for flower in sorted(basics, key=appeal)[-3:]:
        yield (move("gift", flower.id),)
    yield (SKIP,)


def _plots(table: Table, estate: Estate, step: Step) -> Iterator[Option]:
    flower = table.box.flowers[step.what]
    for plot in layout.best_plots(estate, flower, table.round == LAST_ROUND):
        yield (PLANT[plot],)


def _growth(table: Table, estate: Estate, step: Step) -> Iterator[Option]:
    flower = max(estate.seedlings[0], key=lambda seedling: seedling.vp)
    for plot in layout.best_plots(estate, flower, table.round == LAST_ROUND):
        yield (move("grow", flower.id, PLOTS[plot]),)
    if None not in estate.garden:
        yield (income.LET_WITHER,)


def _buildings(table: Table, estate: Estate, step: Step) -> Iterator[Option]:
    sites = layout.empty_sites(estate, table.round == LAST_ROUND)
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


def _show(table: Table, estate: Estate, step: Step) -> Iterator[Option]:
    for chip in CHIPS:
        if (moves := gathering(estate, table.box.chip_needs[chip])) is not None:
            for sale in flower_show.SELL[chip]:
                yield (*moves, sale)
    yield (flower_show.PASS,)


NARROWED: dict[str, Callable[[Table, Estate, Step], Iterator[Option]]] = {
    "action": _action,
    "collect": _second_bonus,
    "nudge": _nudges,
    "buy": _purchases,
    "gift": _gifts,
    "plant": _plots,
    "grow": _growth,
    "build": _buildings,
    "show": _show,
    "care": lambda table, estate, step: iter([(AS_SUGGESTED,)]),
}
