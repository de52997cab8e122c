"""A seat's final score, as estimated from a forecast of this round's end and from what follows."""

from collections.abc import Hashable
from math import tanh
from operator import add, itemgetter, mul

from bots.rosalie.evaluation import STAGES, RosalieEvaluation, ability_features
from bots.rosalie.forecast import deliveries, rough_vp, show_takings
from bots.rosalie.survey import COLOUR_NUMBERS, FIRST_HYBRID, Survey, survey
from games.rosalie.counts import ITEMS
from games.rosalie.rules.administration import contest_of
from games.rosalie.rules.contracts import FINISHED
from games.rosalie.rules.income import wage
from games.rosalie.rules.scoring import AWARD_TRACK_VP, FULL_STAFF_VP, WITHERED_VP
from games.rosalie.table import Estate, Table
from games.rosalie.terms import (
    AWARD_OVERFLOW_VP,
    CHIPS,
    COLOURS,
    CYCLES,
    DEBT_PRICE,
    ELECTRICITY,
    EVENT_ROUNDS,
    GRAFT,
    INTEREST_PRICE,
    JOB_FAIR,
    LAST_ROUND,
    MILESTONE_FLAGS,
    SHOVEL,
    STARTING_GARDENERS,
    TILES_KEPT,
    TRACK_LENGTH,
    WAND,
    Phase,
)

tiles_of = itemgetter(*COLOURS)
SPENDING = 3.5
"""The Coins that a turn is expected to cost."""
COINS_FOR_VP = 1.7
"""About what the chart pays in Coins, in place of each VP."""


class Appraiser:
    """Values the positions that one seat can reach at one moment: a turn, or a later phase."""

    def __init__(self, evaluation: RosalieEvaluation, table: Table, seat: int) -> None:
        self.seat, self.round, self.phase = seat, table.round, table.phase
        self.acting = table.phase in (Phase.ROWS, Phase.ACTIONS)
        self.stage = STAGES[table.round, table.cycle]
        self.weights = evaluation.weights[self.stage]
        self.turns_now = CYCLES[table.round] - table.cycle
        self.turns = len(STAGES) - 1 - self.stage
        self.ahead = min(1.0, self.turns / 8)
        self.later = LAST_ROUND - table.round
        self.autumns = (LAST_ROUND + 1 - table.round) // 2
        self.rivals = [estate for estate in table.estates if estate.seat != seat]
        self.events = [self._event(table, r) for r in EVENT_ROUNDS if r >= table.round]
        bonuses = [rough_vp(bonus) for bonus in table.box.values.research]
        self.research = [sum(sorted(bonuses[:space])[-2:]) for space in range(TRACK_LENGTH + 1)]
        self.nodes = 0
        self._gardens: dict[Hashable, tuple[Survey, dict[str, float], float]] = {}

    def value(self, table: Table) -> float:
        self.nodes += 1
        estate, weights = table.estates[self.seat], self.weights
        garden, _, garden_value = self._garden(table, estate)
        vp, features = self._holdings(table, estate, garden)
        value = vp + garden_value + sum(map(mul, weights, features.values()))
        for index, amount in ability_features(estate, self.turns):
            value += weights[index] * amount
        return value

    def features(self, table: Table) -> tuple[float, dict[str, float]]:
        """The VP that are as good as scored, and the features whose weighted sum is the rest."""
        estate = table.estates[self.seat]
        garden, of_garden, _ = self._garden(table, estate)
        vp, features = self._holdings(table, estate, garden)
        names = RosalieEvaluation.names
        abilities = {names[index]: amount for index, amount in ability_features(estate, self.turns)}
        return vp, features | of_garden | abilities

    def _garden(self, table: Table, estate: Estate) -> tuple[Survey, dict[str, float], float]:
        """All that most moves leave alone, and its weighted sum."""
        powered = estate.big_robots or estate.greenhouses
        key = (
            estate.garden,
            estate.features,
            estate.seedlings,
            estate.greenhouses,
            estate.abilities,
            estate.small_track,
            estate.big_track,
            powered and estate.stock[ELECTRICITY],
        )
        if not (known := self._gardens.get(key)):
            garden = survey(table, estate, self.ahead)
            features = garden.features | self._contests(table, estate)
            weights = self.weights[RosalieEvaluation.first_of_garden :]
            known = self._gardens[key] = garden, features, sum(map(mul, weights, features.values()))
        return known

    def _event(self, table: Table, round: int) -> tuple[int, str, float, float, int, int]:
        """An event's round and item, the counts that win and lose it, and its stakes."""
        tile, number = contest_of(table, round)
        counts = [number - 0.5 * (not table.mio)]
        counts += [ITEMS[tile.item].count_in(rival) for rival in self.rivals]
        return round, tile.item, max(counts), min(counts), tile.reward, tile.penalty

    def _contests(self, table: Table, estate: Estate) -> dict[str, float]:
        now = later = 0.0
        for round, item, top, bottom, reward, penalty in self.events:
            count = ITEMS[item].count_in(estate)
            doubt = 0.3 + 0.25 * self.turns_now + 0.7 * (round - self.round)
            worth = reward * tanh((count - top) / doubt) + penalty * tanh((count - bottom) / doubt)
            if round == self.round:
                now = worth / 2
            else:
                later += worth / 2
        milestone = 0.0
        if not estate.milestone:
            card = table.box.values.milestones[table.milestone]
            flags = min(1, ITEMS[table.milestone_flag].count_in(estate) / MILESTONE_FLAGS)
            milestone = flags * min(1, (ITEMS[card.item].count_in(estate) + 1) / (card.count + 1))
        return {
            "this round's event": now,
            "later events": later,
            "towards the milestone": milestone * self.ahead,
        }

    def _holdings(
        self, table: Table, estate: Estate, garden: Survey
    ) -> tuple[float, dict[str, float]]:
        values, stock = table.box.values, estate.stock
        later, ahead, turns, turns_now = self.later, self.ahead, self.turns, self.turns_now

        # Care.
        held = tiles = tiles_of(stock)
        shovels, electricity = stock[SHOVEL], stock[ELECTRICITY]
        idle, each, short, spare = estate.gardeners + estate.recruits, garden.gardener_care, 0, 0
        if self.acting:
            spare = idle * each + shovels - garden.care_due
            short, spare = max(0, -spare), max(0, spare)
            shovels = min(shovels, spare)
            idle = max(0, idle + garden.care_due // -each)
            electricity -= garden.electricity_used
            tiles = tuple(map(add, held, garden.bloom))
        hands = min(spare / each, estate.gardeners + estate.recruits)
        later_hands = STARTING_GARDENERS + estate.hired - max(0, garden.later_care) / each

        # Contracts and the Flower Show.
        unpicked = [0] * len(COLOURS)
        for flower in estate.garden:
            if flower and flower not in estate.harvested:
                unpicked[COLOUR_NUMBERS[flower.colour]] += 1
        ripe = tuple(unpicked)
        done = deliveries(
            estate.contracts,
            tiles,
            ripe,
            stock[GRAFT],
            stock[WAND],
            garden.later_tiles,
            self.acting,
        )
        chart, hybrids = values.chart, done.tiles[FIRST_HYBRID:]
        sales, hybrids_left, wands = 0.0, sum(hybrids), done.wands
        selling = self.phase is not Phase.INCOME and (
            self.phase is not Phase.SHOW or self.seat in table.queue
        )
        if selling and hybrids_left + wands > 2:
            cells = [table.chips[chip] for chip in CHIPS]
            prices = tuple([chart.vp[row][column] for row, column in cells])
            sales, hybrids_left, wands = show_takings(hybrids, ripe[FIRST_HYBRID:], wands, prices)
        kept_hybrids = min(TILES_KEPT, hybrids_left) * (later > 0)
        kept_basics = min(TILES_KEPT - kept_hybrids, sum(done.tiles[:FIRST_HYBRID])) * (later > 0)

        # Income.
        unpaid = self.phase is not Phase.INCOME or any(s.kind == "income" for s in estate.steps)
        incomes = later + unpaid
        last_award = len(values.award.columns) - 1
        overflow = max(0, estate.award + done.awards - last_award)
        award = estate.award + done.awards - overflow
        charm = min(estate.charm + garden.seedling_charm, values.charm.highest)
        row = values.charm.rows[max(0, charm - values.charm.lowest)]
        income = chart.vp[row][values.award.columns[award]] * incomes
        ability_vp = ability_coins = ability_goods = final_vp = 0
        for ability in estate.abilities:
            final_vp += ability.final_vp(estate)
            for what, count in ability.income(table, estate).items():
                if what == "vp":
                    ability_vp += count
                elif what == "coins":
                    ability_coins += count
                else:
                    ability_goods += count * (3 if what == WAND else 1)
        skills = [space - award for space in values.award.skills if space > estate.award]

        # Money: what would be left after repaying everything, and what could yet be raised.
        cash = estate.coins + done.coins + (ability_coins - wage(estate)) * incomes
        cash -= DEBT_PRICE * estate.debt + INTEREST_PRICE * estate.interest
        budget = cash - SPENDING * turns
        sellable = sum(garden.later_tiles[FIRST_HYBRID:])
        raisable = COINS_FOR_VP * (income + sales + 2.5 * sellable + 0.5 * done.covered)

        # Breeding.
        grafts = min(stock[GRAFT], sum(ripe[:FIRST_HYBRID]))
        parents = 0
        for flower in table.market[-1]:
            found = picked = 0
            for colour, _ in flower.parents:
                if stock[colour]:
                    found += 1
                elif picked < grafts and ripe[COLOUR_NUMBERS[colour]]:
                    picked += 1
            if found + picked > parents:
                parents = found + picked
        pairs = (sum(held[:FIRST_HYBRID]) + grafts) // 2
        room = garden.free_plots if estate.columns < 4 else 2
        breeding = (turns_now > 0) * (1 + later)

        space = table.markers[self.seat][0]
        reached = min(space, TRACK_LENGTH)
        vp = (
            sum(estate.earned.values())
            + garden.vp
            + final_vp
            + ability_vp * unpaid
            + done.vp
            + done.finished_vp
            + sum([contract.vp for contract in estate.contracts[FINISHED]])
            + AWARD_TRACK_VP * (award == last_award)
            + AWARD_OVERFLOW_VP * overflow
            + FULL_STAFF_VP * (estate.hired == JOB_FAIR)
            + WITHERED_VP * len(estate.withered)
        )
        return vp, {
            "constant": 1,
            "cash": cash,
            "cash below 0": min(0, cash),
            "budget below 0": min(0, budget),
            "budget below -50": min(0, budget + 50) * ahead,
            "debt beyond all means": min(0, budget + raisable),
            "debt beyond half the means": min(0, budget + raisable / 2),
            "debt that bears interest": estate.debt * self.autumns,
            "coins at hand": min(estate.coins, 25) * ahead,
            "short of care": (short > 0) * (turns_now > 0),
            "care short": short * (turns_now > 0),
            "flowers that will wither": -(short // -3) * (turns_now == 0),
            "their later worth": -(short // -3) * (turns_now == 0) * later,
            "idle workers": (idle + garden.idle_robots) * unpaid,
            "a Gardener to spare": min(int(hands), 1, turns_now),
            "Gardeners to spare, one a turn": min(int(hands), turns_now),
            "Gardeners to spare, two a turn": min(hands, 2 * turns_now),
            "later Gardeners to spare": later_hands * later,
            "later Gardeners, up to four": min(later_hands, 4) * later,
            "later Gardeners, up to two": min(later_hands, 2) * later,
            "later Gardeners lacking": min(later_hands, 0) * (later > 0),
            "hired": estate.hired * later,
            "shovels": min(shovels, 8) * (later > 0),
            "electricity": min(electricity, 6) * (later > 0),
            "electricity for robots": min(electricity, 2 * estate.big_robots) * (later > 0),
            "grafts": min(done.grafts, 8) * ahead,
            "first grafts": min(done.grafts, 2) * ahead,
            "wands": wands * ahead,
            "first wands": min(wands, 2) * later,
            "parents at hand": parents * breeding,
            "hybrids that could be bred": max(0, min(stock[WAND], pairs, room, 2)) * breeding,
            "basic tiles kept": kept_basics,
            "hybrid tiles kept": kept_hybrids,
            "odd hybrid tiles": min(2, hybrids_left) * (turns_now > 0),
            "spare basic tiles": min(6, sum(done.tiles[:FIRST_HYBRID])) * (turns_now > 0),
            "sales": sales,
            "sales, by rivals": sales * len(self.rivals),
            "ribbons' goods": done.other_gains * ahead,
            "contracts covered": done.covered,
            "contracts uncovered": done.uncovered * ahead,
            "basic tiles promised": done.later_basics,
            "hybrid tiles promised": done.later_hybrids,
            "awards to come": done.later_awards * ahead,
            "contracts to finish, for Ringo": (done.finished + done.later_finished)
            * (estate.character == "ringo"),
            "skills earned this round": sum([gap <= 0 for gap in skills]) * (1 + later),
            "a skill is near": sum([1 / gap for gap in skills if gap > 0][:1]) * ahead,
            "award": award * ahead,
            "charm": charm * later,
            "income": income,
            "later VP from abilities": ability_vp * later,
            "later goods from abilities": ability_goods * later,
            "research bonuses": self.research[reached] * turns,
            "research track": reached * turns,
            "research track, early": reached * max(0, turns - 2 * (TRACK_LENGTH - reached)),
            "turn order": sum([space > other for other, _ in table.markers]) * (turns > 0),
            "rivals": len(self.rivals) * ahead,
        }
