"""A position as a table draws it. docs/rosalie.md describes the fields."""

from collections.abc import Iterable

from engine import JSON
from games.rosalie.ability import Ability
from games.rosalie.box import Contract, Flower
from games.rosalie.characters import CHARACTERS
from games.rosalie.counts import ITEMS, fragrance_sets
from games.rosalie.garden import PLOTS, SITES
from games.rosalie.rules import administration, care, care_advice, income, rounds
from games.rosalie.rules.actions import cost
from games.rosalie.rules.improvements import greenhouses_left
from games.rosalie.rules.skill_choice import copies_left
from games.rosalie.secrecy import secrets_shown
from games.rosalie.skills import SKILLS
from games.rosalie.table import Estate, Plan, Table
from games.rosalie.terms import (
    BIG,
    CHIPS,
    COLOURS,
    COPY_FEES,
    CYCLES,
    DEMAND_ROUNDS,
    EVENT_ROUNDS,
    RESOURCES,
    ROWS,
    SMALL,
    UNIQUE_FEATURES,
    Phase,
)


def view(table: Table, viewer: int | None) -> JSON:
    return _around([_estate(table, estate, viewer) for estate in table.estates], table, viewer)


def view_from(public: JSON, table: Table, viewer: int) -> JSON:
    estates = list(public["estates"])
    estates[viewer] = estates[viewer] | secrets_shown(table, table.estates[viewer], viewer)
    return public | {"seat": viewer, "estates": estates}


def view_since(public: JSON, table: Table, earlier: Table) -> JSON:
    """Within a phase, an estate looks the same until it is itself changed."""
    if (table.round, table.phase) != (earlier.round, earlier.phase):
        return view(table, None)
    estates = [
        shown if estate == earlier.estates[estate.seat] else _estate(table, estate, None)
        for estate, shown in zip(table.estates, public["estates"], strict=True)
    ]
    return _around(estates, table, None)


def _around(estates: list[JSON], table: Table, viewer: int | None) -> JSON:
    mio = table.mio
    return {
        "seat": viewer,
        "round": table.round,
        "season": "autumn" if table.autumn else "spring",
        "phase": table.phase.value,
        "cycle": table.cycle,
        "cycles": CYCLES.get(table.round, 0),
        "copy_fee": COPY_FEES.get(table.round, 0),
        "to_act": rounds.waited_for(table),
        "order": list(table.order),
        "markers": [space for space, _ in table.markers],
        "boards": [{row: board.get(row) for row in ROWS} for board in table.boards],
        "market": [_ids(row) for row in table.market],
        "display": _ids(table.display),
        "decks": {name: len(table.decks[name].cards) for name in sorted(table.decks)},
        "chips": {chip: list(table.chips[chip]) for chip in CHIPS},
        "events": [_event(table, round) for round in EVENT_ROUNDS],
        "demand": [
            {"round": round, "arrows": dict(administration.demand_of(table, round))}
            for round in DEMAND_ROUNDS
        ],
        "milestone": {"card": table.milestone, "flag": table.milestone_flag},
        "skills": {id: copies_left(table, skill) for id, skill in SKILLS.items()},
        "greenhouses": greenhouses_left(table),
        "mio": mio and {"deck": len(mio.deck), "cards": list(mio.cards), "flipped": mio.flipped},
        "estates": estates,
    }


def _ids(pieces: Iterable[Flower | Contract | Ability]) -> list[str]:
    return [piece.id for piece in pieces]


def _event(table: Table, round: int) -> JSON:
    tile, number = administration.contest_of(table, round)
    return {
        "round": round,
        "tile": table.contests[EVENT_ROUNDS.index(round)],
        "number": number,
        "counts": [ITEMS[tile.item].count_in(estate) for estate in table.estates],
    }


def _estate(table: Table, estate: Estate, viewer: int | None) -> JSON:
    character = CHARACTERS.get(estate.character)
    costs = care.care_costs(estate)
    return {
        "character": estate.character or None,
        "counter": estate.counter if character and character.counter else None,
        "coins": estate.coins,
        "debt": estate.debt,
        "interest": estate.interest,
        "tiles": {colour: estate.stock[colour] for colour in COLOURS},
        "resources": {resource: estate.stock[resource] for resource in RESOURCES},
        "charm": estate.charm,
        "award": estate.award,
        "income_cell": list(income.chart_cell(table, estate)),
        "milestone": estate.milestone,
        "fragrance_sets": fragrance_sets(estate),
        "gardeners": {
            "ready": estate.gardeners,
            "recruits": estate.recruits,
            "hired": estate.hired,
            "wage": income.wage(estate),
            "care": care.gardener_care(estate),
        },
        "robots": {
            size: {"track": track, "count": count, "care": care.robot_care(table, estate, size)}
            for size, track, count in (
                (SMALL, estate.small_track, estate.small_robots),
                (BIG, estate.big_track, estate.big_robots),
            )
        },
        "supply": care.electricity_supply(table, estate),
        "fees": {
            row: [cost(table, estate, row).coins, cost(table, estate, row, repeat=True).coins]
            for row in ROWS[:-1]
        },
        "columns": estate.columns,
        "plots": {
            plot: flower
            and {"flower": flower.id, "care": needed, "harvested": flower in estate.harvested}
            for plot, flower, needed in zip(PLOTS, estate.garden, costs, strict=False)
        },
        "sites": {site.name: built for site, built in zip(SITES, estate.features, strict=False)},
        "greenhouses": [column + 1 for column in estate.greenhouses],
        "seedlings": [_ids(slot) for slot in estate.seedlings],
        "withered": _ids(estate.withered),
        "contracts": [_ids(slot) for slot in estate.contracts],
        "cards": dict(zip(UNIQUE_FEATURES, _ids(estate.cards), strict=False)),
        "abilities": [ability.id for ability in estate.abilities if ability.id not in SKILLS],
        "skills": [ability.id for ability in estate.abilities if ability.id in SKILLS],
        "used": list(estate.used),
        "plan": _plan(estate.plan),
        "care": _care(table, estate, sum(costs)),
    } | secrets_shown(table, estate, viewer)


def _plan(plan: Plan) -> JSON:
    return {
        "gardeners": plan.gardeners,
        "shovels": plan.shovels,
        "robots": [{"size": size, "plots": [PLOTS[p] for p in at]} for size, at in plan.robots],
        "lit": [column + 1 for column in plan.lit],
        "given_up": [PLOTS[plot] for plot in plan.given_up],
    }


def _care(table: Table, estate: Estate, needed: int) -> JSON:
    """Once this round's care is given, only the need is shown."""
    planning = any(step.kind == "care" for step in estate.steps)
    to_come = planning or table.phase in (Phase.ROWS, Phase.ACTIONS)
    shown: JSON = {"needed": needed, "available": None, "short": None, "suggested": None}
    if to_come:
        shown["available"] = care_advice.care_available(table, estate)
    if planning:
        left = care.left_by_robots(table, estate, estate.plan)
        shown["short"] = care.shortfall(estate, estate.plan, left)
        shown["suggested"] = _plan(care_advice.suggested_plan(table, estate))
    return shown
