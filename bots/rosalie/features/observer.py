"""Puts the parts of a position together, with those that change at nearly every move."""

from collections.abc import Hashable
from operator import add, itemgetter, mul

from bots.barring import NOTHING, Barred
from bots.rosalie.features import abilities, edition, flowers, forecast, moment, rivals
from bots.rosalie.features.flowers import COLOUR_NUMBERS, FIRST_HYBRID, Crop, Tiles
from bots.rosalie.features.moment import CARE, CONTRACTS, INCOME, SHOW, Moment
from bots.rosalie.features.staff import Upkeep, describe_staff, upkeep_of
from bots.value import packed
from games.rosalie.counts import ITEMS
from games.rosalie.rules.contracts import FINISHED
from games.rosalie.rules.decks import CLEARED
from games.rosalie.rules.income import wage
from games.rosalie.rules.scoring import AWARD_TRACK_VP, FULL_STAFF_VP, WITHERED_VP
from games.rosalie.table import Estate, Table
from games.rosalie.terms import (
    CHIPS,
    COLOURS,
    DEBT_PRICE,
    DISPLAY_SIZE,
    ELECTRICITY,
    GRAFT,
    INTEREST_PRICE,
    JOB_FAIR,
    TILES_KEPT,
    WAND,
)

tiles_of = itemgetter(*COLOURS)
cells_of = itemgetter(*CHIPS)


class Observer:
    """Describes the positions that one seat can reach in a round, while its rivals stand still."""

    def __init__(self, table: Table, seat: int, barred: Barred = NOTHING) -> None:
        self.seat = seat
        others = [estate for estate in table.estates if estate.seat != seat]
        self.fees_due = sum(e.copy_fee[1] for e in others if e.copy_fee and e.copy_fee[0] == seat)
        self.contests = rivals.contests_left(table, others)
        milestone = table.box.values.milestones[table.milestone].item
        items = [*[contest.item for contest in self.contests], table.milestone_flag, milestone]
        self.counters = [ITEMS[item].count_in for item in items]
        self.rival_tiles = rivals.rival_tiles(others)
        self.setting = abilities.describe_limits(table, seat, barred) | {
            "solo": not others,
            "rivals": len(others),
            "rivals' Hybrids": sum(self.rival_tiles),
        }
        self.may_sell = not self.setting["may not sell"]
        self.may_complete = not self.setting["may not complete"]
        self.packed_setting = packed(self.setting)
        self._upkeeps: dict[Hashable, Upkeep] = {}
        self._outlooks: dict[Hashable, tuple[dict[str, float], bytes]] = {}

    def observe(self, table: Table, names: list[str] | None = None) -> tuple[bytes, int]:
        """The packed features, and the points banked: the score, but for Debt and leftovers.

        The features' names are added to `names`, if that is given.
        """
        estate, box = table.estates[self.seat], table.box
        now, stock = moment.moment_of(table, estate), estate.stock
        powers = abilities.powers_of(estate.abilities, estate.cards)
        crop = flowers.crop_of(estate.garden, estate.seedlings, estate.greenhouses, table.round)
        coming = tuple([flower.fragrance for slot in estate.seedlings for flower in slot])
        scents = flowers.scents_of(box, crop.scents, coming, powers.wild_fragrances)
        scenery = flowers.scenery_of(estate.garden, estate.features)
        upkeep, outlook = self._upkeep(table, estate), self._outlook(table, estate, now)

        held, ripe = tiles_of(stock), _unharvested(estate, crop.planted)
        tiles = tuple(map(add, held, crop.bloom)) if now.next == CARE else held
        due = now.next <= CONTRACTS and self.may_complete
        grafts, basics = stock[GRAFT], ripe[:FIRST_HYBRID]
        done = forecast.deliveries(estate.contracts, tiles, basics, grafts, due)
        prospects = forecast.prospects(done.unfinished, crop.later)

        # With no turn left in the round, only the cards that outlast Clean Up matter.
        kept = DISPLAY_SIZE if now.turns else -CLEARED
        first, second, hybrids = table.market
        parents = held[:FIRST_HYBRID] if now.turns else done.tiles[:FIRST_HYBRID]
        breeding = rivals.breeding(hybrids[:kept], parents, basics, grafts, scents.wanted)
        for_sale = first[:kept] + second[:kept]
        offers = rivals.offers(for_sale, table.display[:kept], crop.planted, scents.wanted)

        holdings = describe_staff(estate, now, upkeep, crop, powers)
        holdings |= self._purse(table, estate, now, crop, powers, done, ripe)
        space = table.markers[self.seat][0]
        if names is not None:
            names += [
                *moment.describe_moment(now),
                *edition.describe_edition(box, estate.character),
                *edition.describe_research(box, space),
                *self.setting,
                *[
                    name
                    for part in (powers, crop, scents, scenery, upkeep)
                    for name in part.features
                ],
                *[name for part, _ in (outlook, prospects, breeding, offers) for name in part],
                *holdings,
            ]
        parts = (
            moment.moment_features(now),
            edition.edition_features(box, estate.character),
            edition.research_features(box, space),
            self.packed_setting,
            *(powers.packed, crop.packed, scents.packed, scenery.packed, upkeep.packed),
            *(outlook[1], prospects[1], breeding[1], offers[1]),
            packed(holdings),
        )
        banked = (
            sum(estate.earned.values())
            + scenery.vp
            + scents.vp
            + sum([ability.final_vp(estate) for ability in powers.scorers])
            + sum([contract.vp for contract in estate.contracts[FINISHED]])
            + AWARD_TRACK_VP * (estate.award == box.values.award.end)
            + FULL_STAFF_VP * (estate.hired == JOB_FAIR)
            + WITHERED_VP * len(estate.withered)
        )
        return b"".join(parts), banked

    def _upkeep(self, table: Table, estate: Estate) -> Upkeep:
        supply_used = estate.big_robots and min(estate.stock[ELECTRICITY], 2 * estate.big_robots)
        tracks = estate.small_track, estate.big_track
        key = (estate.garden, estate.features, estate.abilities, tracks, supply_used)
        if not (known := self._upkeeps.get(key)):
            known = self._upkeeps[key] = upkeep_of(table, estate)
        return known

    def _outlook(self, table: Table, estate: Estate, now: Moment) -> tuple[dict[str, float], bytes]:
        """The events, the milestone, the turn order and the action boards."""
        counters = self.counters[:-2] if estate.milestone else self.counters
        counts = tuple([count_in(estate) for count_in in counters])
        key = (counts, now, table.markers, *table.boards[self.seat])
        if not (known := self._outlooks.get(key)):
            own = table.markers[self.seat]
            others = [marker for marker in table.markers if marker is not own]
            behind = sum([marker > own for marker in others])
            features = rivals.describe_goals(table, self.contests, counts, now, not behind)
            features |= moment.describe_boards(table, estate, now.turns)
            features["players ahead in turn order"] = behind
            features["lead in turn order"] = max(-4, min(4, own[0] - max(others)[0]))
            known = self._outlooks[key] = features, packed(features)
        return known

    def _purse(
        self,
        table: Table,
        estate: Estate,
        now: Moment,
        crop: Crop,
        powers: abilities.Powers,
        done: forecast.Deliveries,
        ripe: Tiles,
    ) -> dict[str, float]:
        """Tiles, sales, income and money, as they will stand after this round's Contracts."""
        values, stock, later, won = table.box.values, estate.stock, now.later_rounds, done.gains
        chart, cells = values.chart, cells_of(table.chips)
        hybrids, wands = done.tiles[FIRST_HYBRID:], stock[WAND] + int(won.wands)
        sold = forecast.Takings(0, 0, 0, sum(hybrids), wands)
        if now.next <= SHOW and self.may_sell:
            sold = forecast.takings(table.box, hybrids, ripe[FIRST_HYBRID:], wands, cells)
        prices = [chart.vp[row][column] for row, column in cells]
        later_sales = sum(map(mul, crop.later[FIRST_HYBRID:], prices)) / 3 * self.may_sell

        last_award, last_charm = values.award.end, len(values.charm.rows) - 1
        award = min(estate.award + done.awards, last_award)
        charm = max(0, min(estate.charm + crop.seedling_charm - values.charm.lowest, last_charm))
        row, column = values.charm.rows[charm], values.award.columns[award]
        better_row = values.charm.rows[min(charm + 2, last_charm)]
        better_column = values.award.columns[min(award + 2, last_award)]
        income, income_coins = chart.vp[row][column], chart.coins[row][column]
        bonuses = [ability.income(table, estate) for ability in powers.earners]
        extra = edition.gains_of(bonuses) if bonuses else edition.Gains()
        unpaid = now.next <= INCOME
        incomes = later + unpaid
        skills = [space - award for space in values.award.skills if space > estate.award]

        coins = estate.coins + self.fees_due
        cash = coins - DEBT_PRICE * estate.debt - INTEREST_PRICE * estate.interest
        tonight = cash + won.coins + (extra.coins - wage(estate)) * unpaid
        in_the_end = tonight + (extra.coins - wage(estate)) * later
        raisable = income_coins * unpaid + sold.coins
        kept_hybrids = min(TILES_KEPT, sold.tiles_left)
        basics_left, held = sum(done.tiles[:FIRST_HYBRID]), tiles_of(stock)
        return {
            "Basic tiles": min(8, sum(held[:FIRST_HYBRID])) * (now.turns > 0),
            "Hybrid tiles": min(4, sum(held[FIRST_HYBRID:])) * (now.turns > 0),
            "Basic tiles left": min(6, basics_left) * (now.turns > 0),
            "Basic tiles kept": min(TILES_KEPT - kept_hybrids, basics_left) * (later > 0),
            "Hybrid tiles left": sold.tiles_left,
            "Hybrid tiles kept": kept_hybrids * (later > 0),
            "Grafts": min(10, stock[GRAFT]),
            "Grafts, up to two": min(2, stock[GRAFT]),
            "Grafts left": min(10, done.grafts + won.grafts),
            "Wands": min(8, stock[WAND]),
            "Wands, up to one": min(1, stock[WAND]),
            "Wands left": min(8, sold.wands_left),
            "Hybrids to harvest": sum(ripe[FIRST_HYBRID:]),
            "ribbons' VP": won.vp,
            "ribbons' Coins": won.coins,
            "ribbons' other gains": won.tools + 3 * won.steps,
            "Contracts finishing": done.finished,
            "Contracts finished": len(estate.contracts[FINISHED]),
            "top slot": len(estate.contracts[0]),
            "sales": sold.sales,
            "sales' VP": sold.vp,
            "sales' Coins": sold.coins,
            "later sales": later_sales,
            "best price": max(prices),
            "mean price": sum(prices) / len(prices),
            "prices for this garden": sum(map(mul, crop.planted[FIRST_HYBRID:], prices)) / 3,
            "rivals for its buyers": sum(map(mul, crop.planted[FIRST_HYBRID:], self.rival_tiles)),
            "Charm": estate.charm,
            "Charm of 4": estate.charm >= 4,
            "Awards": award,
            "Awards coming": done.awards,
            "last Award coming": award == last_award > estate.award,
            "Awards to the end": last_award - award,
            "skills coming": sum([gap <= 0 for gap in skills]),
            "a skill is near": sum([2 / gap for gap in skills if gap > 0]),
            "income VP": income,
            "income Coins": income_coins,
            "income VP to come": income * incomes,
            "income from two more Charm": chart.vp[better_row][column] - income,
            "income from two more Awards": chart.vp[row][better_column] - income,
            "abilities' VP": extra.vp,
            "abilities' VP to come": extra.vp * incomes,
            "abilities' goods to come": (3 * extra.wands + extra.grafts + extra.tools) * later,
            "character's counter": min(10, estate.counter),
            "Coins, up to 25": min(25, coins),
            "Debt": estate.debt,
            "Interest to come": (estate.debt + 1) // 2 * ((later + 1) // 2),
            "cash": max(-200, min(60, cash)),
            "cash tonight": max(-200, min(60, tonight)),
            "cash in the end": max(-200, min(60, in_the_end)),
            "cash over": max(0, tonight),
            "last Coins short": min(0, tonight) * (later == 0),
            "last Coins short, after sales": min(0, tonight + raisable) * (later == 0),
            "last Debt Tiles": min(0, tonight + raisable) // DEBT_PRICE * (later == 0),
            "short of all means": min(
                0, in_the_end + raisable + income_coins * later + later_sales
            ),
        }


def _unharvested(estate: Estate, planted: Tiles) -> Tiles:
    if not estate.harvested:
        return planted
    ripe = list(planted)
    for flower in estate.harvested:
        ripe[COLOUR_NUMBERS[flower.colour]] -= 1
    return tuple(ripe)
