"""The one line that says what a seat must do now."""

from games.rosalie.rules import care, contracts, flower_show, rounds
from games.rosalie.rules.care_phase import NO_PLAN
from games.rosalie.rules.gains import active
from games.rosalie.table import Estate, Step, Table
from games.rosalie.terms import LAST_ROUND, PRESENT, TILES_KEPT, Phase
from games.rosalie.words.names import FEATURE_NAMES, listed

ASKED = {
    "character": "Choose your character.",
    "first-contract": "Keep one of your two Starter Contracts.",
    "row": "Choose a row of your action board.",
    "buy": "Choose a flower to buy.",
    "gift": "Choose a free Basic Flower from the Market.",
    "automate": "Choose an Automation Track to advance.",
    "build": "Choose a feature to build, then its site.",
    "sign": "Choose a Contract to take.",
    "develop": "Add a Garden Board or a Greenhouse.",
    "collect": "Collect a second Research bonus.",
    "nudge": "Move a Buyer Chip one space.",
    "sale": "Sell to a Buyer Chip, for VP or Coins.",
    "take": "Choose what to gain.",
    "skill": "Choose a Skill Tile.",
    "claim": "Players ahead of you may want the same Skill Tile. You get it if they leave it.",
    "waive": "Choose a Contract to complete without tiles.",
    "wild": "Pay a tile of any colour: choose one of those that you hold.",
    "grow": "Your seedlings have grown: choose one, then its plot.",
    "wither": "Your garden has no plot for the seedlings that have grown.",
    "income": "Take your income as VP or as Coins.",
}
AWAITED = {
    Phase.CHARACTERS: "to choose a character",
    Phase.SETUP: "to set up",
    Phase.ROWS: "to choose a row",
    Phase.ACTIONS: "to take a turn",
    Phase.CARE: "to care for flowers and complete Contracts",
    Phase.SHOW: "at the Flower Show",
    Phase.INCOME: "to take income",
}


def prompt(table: Table, estate: Estate | None) -> str:
    if table.phase is Phase.OVER:
        return "The game is over."
    if estate and estate.steps:
        step = estate.steps[-1]
        return ASKED.get(step.kind) or _particular(table, estate, step)
    names = listed([table.who(seat) for seat in rounds.waited_for(table)])
    waiting = f"Waiting for {names} {AWAITED[table.phase]}."
    if estate and table.phase is Phase.ROWS:
        return f"{waiting} You chose {estate.row.title()}, and may still change."
    return waiting


def _kinds(table: Table, estate: Estate) -> set[str]:
    return {move.kind for move in rounds.moves_of(table, estate)}


def _turn_choices(table: Table, estate: Estate) -> str:
    kinds = _kinds(table, estate)
    choices = {"act": estate.row.title(), "research": "Research", "copy": "copy a rival's row"}
    offered = [words for kind, words in choices.items() if kind in kinds or kind == "research"]
    return listed(offered, "or")


def _care(table: Table, estate: Estate) -> str:
    if estate.plan == NO_PLAN:
        return f"Your flowers need {sum(care.care_costs(estate))} care. Take this plan, or edit it."
    flaw = care.flaw(table, estate, estate.plan, care.left_by_robots(table, estate, estate.plan))
    return flaw or "Change the plan in your garden, or carry it out."


def _particular(table: Table, estate: Estate, step: Step) -> str:
    match step.kind:
        case "card":
            return f"Choose the Ability Card that your {FEATURE_NAMES[step.what]} will unlock."
        case "starter":
            return f"Choose your {'second' if estate.draft.starters else 'first'} Starter Flower."
        case "action" if estate.row != PRESENT:
            return f"Your turn: {_turn_choices(table, estate)}."
        case "action" if flower_show.presentations(table, estate):
            return "Your turn: Present, with one chip step or two."
        case "action":
            return "Present needs 2 Gardeners and 3 Hybrid tiles for a buyer. Get them, or end."
        case "close" if "repeat" in _kinds(table, estate):
            return f"Repeat {step.what.title()}, or end your turn."
        case "close":
            return "Take any Free Actions, then end your turn."
        case "plant":
            return f"Choose a plot for {table.box.flowers[step.what].name}."
        case "option" if "accept" in _kinds(table, estate):
            return f"Use {active(estate, step.what).name}?"
        case "option":
            name = active(estate, step.what).name
            return f"{name} needs Electricity. Get some by a Free Action, or decline."
        case "rearrange":
            return f"Choose one of your {step.what}, then its new place."
        case "care":
            return _care(table, estate)
        case "contracts" if "complete" in _kinds(table, estate):
            return "Choose a Contract to complete, or finish."
        case "contracts":
            return "Harvest or swap for the tiles that a Contract needs, or finish."
        case "show" if flower_show.sales(table, estate):
            return "Flower Show: choose a buyer to sell to, or pass."
        case "show" if buyers := flower_show.buyers_in_reach(table, estate):
            either = listed(buyers, "or")
            return f"Flower Show: harvest or swap to sell to the {either} buyer, or pass."
        case "show":
            return "Flower Show: you have nothing to sell, so pass."
    if table.round == LAST_ROUND:
        return "This is your last chance to repay Debt and Interest before scoring."
    due = table.autumn and estate.debt
    first = "Repay what you wish before Interest is due" if due else "Harvest or swap if you wish"
    keep = contracts.tiles_held(estate) > TILES_KEPT
    return f"{first}, then {'choose 2 tiles to keep' if keep else 'end your round'}."
