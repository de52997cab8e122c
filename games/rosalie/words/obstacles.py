"""Why something cannot be chosen, and why a move is refused."""

from collections.abc import Iterator

from games.rosalie.characters import CHARACTERS
from games.rosalie.garden import PLOTS, SITES
from games.rosalie.rules import actions, care, contracts, cultivate, rounds
from games.rosalie.rules.free_actions import EXCHANGES, TURN_STEPS
from games.rosalie.rules.improvements import greenhouses_left
from games.rosalie.skills import SKILLS
from games.rosalie.table import Estate, Step, Table
from games.rosalie.terms import (
    CHIPS,
    COPY_FEES,
    DEBT_LIMIT,
    DEBT_PRICE,
    FEATURES,
    INTEREST_PRICE,
    PRESENT,
    ROWS,
    SUPPLIES_PRICE,
    TRACK_LENGTH,
    Phase,
)
from games.rosalie.words.labels import label
from games.rosalie.words.names import goods
from games.rosalie.words.prompts import prompt

Reasons = Iterator[tuple[str, str]]

SUBJECTS = {
    **dict.fromkeys(("row", "act", "copy", "repeat"), "row"),
    **dict.fromkeys(("buy", "gift", "starter"), "flower"),
    **dict.fromkeys(("greenhouse", "light"), "greenhouse"),
    "character": "character",
    "card": "ability",
    "collect": "research",
    "plant": "plot",
    "automate": "track",
    "build": "feature",
    "complete": "contract",
    "waive": "contract",
    "sell": "chip",
    "skill": "skill",
    "robot": "robot",
}
"""For a kind of move, the kind of thing on the table that its first argument names."""

FREE_ACTION_NEEDS = {
    "borrow": f"You cannot borrow beyond {DEBT_LIMIT} Debt.",
    "repay": f"Repaying takes {DEBT_PRICE} Coins for a Debt, or {INTEREST_PRICE} for an Interest.",
    "swap": "A swap takes two Basic tiles that you hold for another Basic, or two Hybrids for "
    "another Hybrid, and not in the middle of a payment.",
    "trade": "A trade takes three Resources that you hold, for one of another kind.",
    "harvest": "Each flower of yours can be harvested once a round: a Basic with a Graft, a Hybrid "
    "with a Pollination Wand.",
}
TURN_ACTION_NEEDS = {
    "supplies": f"Supplies take a Gardener and {SUPPLIES_PRICE} Coins.",
    "hasten": "Hastening a seedling of yours takes a Graft, and a plot if it is ready.",
    "rearrange": "Rearranging takes something to move, and Coins equal to the round number.",
    "use": "That ability is not active, is already used this round, or has nothing to give.",
}


def obstacles(table: Table, estate: Estate) -> dict[str, str]:
    """Reasons for the things that the decision at hand is about, other than those on offer."""
    moves = [move for move in rounds.moves_of(table, estate) if move.kind not in EXCHANGES]
    offered = {click for move in moves for click in label(table, estate, move).clicks}
    step = estate.steps[-1] if estate.steps else None
    reasons = _reasons(table, estate, step or actions.ROW_STEP) if offered or step else iter(())
    return {thing: reason for thing, reason in reasons if reason and thing not in offered}


def objection(table: Table, estate: Estate, move_id: str) -> str:
    kind, first, *_ = [*move_id.split(" "), ""]
    step = estate.steps[-1].kind if estate.steps else ""
    thing = {"present": "row:present", "garden-board": kind}.get(kind)
    reason = obstacles(table, estate).get(thing or f"{SUBJECTS.get(kind)}:{first}")
    if reason:
        return reason
    if not step:
        return f"It is not your move. {prompt(table, estate)}"
    if table.round and kind in FREE_ACTION_NEEDS:
        return FREE_ACTION_NEEDS[kind]
    if kind in TURN_ACTION_NEEDS:
        own_turn = step in TURN_STEPS
        return TURN_ACTION_NEEDS[kind] if own_turn else "That is for between your turn's actions."
    if step == "action" and estate.row == PRESENT and kind in ("research", "collect"):
        return "The Present row has no Research."
    if step == "action" and (kind, first) == ("copy", estate.row):
        return "You cannot copy your own token."
    if step == "action" and (kind, first) == ("present", "2") and estate.row == PRESENT:
        return "Two chip steps take 3 Gardeners."
    if step == "care" and move_id == "care planned":
        left = care.left_by_robots(table, estate, estate.plan)
        return care.flaw(table, estate, estate.plan, left)
    return f"You cannot do that now. {prompt(table, estate)}"


def _reasons(table: Table, estate: Estate, step: Step) -> Reasons:
    """A reason for each thing in question, true if the thing is not on offer."""
    match step.kind:
        case "character":
            yield from ((f"character:{id}", "Another player has her.") for id in CHARACTERS)
        case "card":
            for card in CHARACTERS[estate.character].cards:
                kept = card.id in estate.draft.cards
                why = "You have kept it." if kept else "A first game uses the starred cards."
                yield f"ability:{card.id}", why
        case "starter":
            for id in table.box.values.starter_flowers:
                yield f"flower:{id}", "You have chosen a side of this card already."
        case "row" if table.phase is Phase.ROWS:
            for row in ROWS:
                mine = row == estate.row
                yield f"row:{row}", "You have chosen it." if mine else "A token is there already."
        case "action" | "close" | "collect":
            yield from _turn(table, estate, step)
        case "buy" | "gift":
            for flower in (f for row in (*table.market, estate.drawn) for f in row):
                why = cultivate.hindrance(table, estate, flower)
                if step.kind == "gift":
                    why = "Only a Basic Flower is free." if flower.hybrid else cultivate.NO_ROOM
                yield f"flower:{flower.id}", why
        case "plant" | "grow":
            for plot in PLOTS[: len(estate.garden)]:
                yield f"plot:{plot}", "Only a full garden of four columns may replace a flower."
        case "show" | "sale":
            for chip in CHIPS:
                yield (
                    f"chip:{chip}",
                    f"This buyer wants {goods(table.box.values.buyer_chips[chip])}.",
                )
        case "contracts" | "waive":
            yield from _contracts(estate)
        case _:
            yield from _improvements(table, estate, step)


def _turn(table: Table, estate: Estate, step: Step) -> Reasons:
    if step.kind != "collect":
        yield from ((f"row:{row}", _row(table, estate, step, row)) for row in ROWS)
    if step.kind != "close" and estate.row != PRESENT:
        for space in range(1, TRACK_LENGTH + 1):
            again = space == step.count
            why = "You have just collected it." if again else "Your marker has not reached it."
            yield f"research:{space}", why


def _row(table: Table, estate: Estate, step: Step, row: str) -> str:
    if step.kind == "close":
        if row == step.what and step.count == 1:
            return actions.hindrance(table, estate, row, repeat=True)
        return "A turn has one action, and an Estate Action can be repeated once."
    if estate.row == PRESENT:
        if row != PRESENT:
            return "Nothing can be copied from the Present row."
        if estate.gardeners < 2:
            return "Present takes at least 2 Gardeners."
        return "You do not hold the 3 Hybrid tiles that any buyer wants."
    if row == estate.row:
        return actions.hindrance(table, estate, row)
    if row == PRESENT:
        return "Present cannot be copied."
    if table.boards[estate.seat].get(row, estate.seat) == estate.seat:
        return "You can copy only a row that holds a rival's token."
    return actions.hindrance(table, estate, row, fee=COPY_FEES[table.round])


def _contracts(estate: Estate) -> Reasons:
    movable = contracts.movable(estate)
    for contract in (contract for slot in estate.contracts for contract in slot):
        if contract in estate.contracts[contracts.FINISHED]:
            why = "It is fully completed."
        elif contract in movable:
            why = "You lack the tiles. A harvest or a swap may bring them."
        else:
            why = "The slot below it is full."
        yield f"contract:{contract.id}", why


def _improvements(table: Table, estate: Estate, step: Step) -> Reasons:
    columns = range(1, estate.columns + 1)
    match step.kind:
        case "automate":
            yield from ((f"track:{size}", "That track is finished.") for size in ("small", "big"))
        case "build":
            yield from ((f"feature:{id}", "You have none left to build.") for id in FEATURES)
            for site in SITES[: len(estate.features)]:
                yield f"site:{site.name}", "A feature stands there."
        case "develop":
            yield "garden-board", "Your garden has all four columns."
            why = "This column has one." if greenhouses_left(table) else "No Greenhouses are left."
            yield from ((f"greenhouse:{column}", why) for column in columns)
        case "skill":
            for id, skill in SKILLS.items():
                own = skill in estate.abilities
                yield f"skill:{id}", "You have it already." if own else "All three are taken."
        case "care":
            no_power = "It needs 2 Electricity, and your plan leaves less."
            for column in estate.greenhouses:
                why = no_power if table.autumn else "In Spring, every flower blooms without it."
                yield f"greenhouse:{column + 1}", why
            for size, owned in (("small", estate.small_robots), ("big", estate.big_robots)):
                if care.robots_used(estate.plan, size) == owned:
                    yield f"robot:{size}", f"You have no {size.title()} Robot in your Potting Shed."
                elif care.robot_places(estate, size):
                    yield f"robot:{size}", no_power
                else:
                    yield f"robot:{size}", "Your garden has no place where it could work."
