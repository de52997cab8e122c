"""The one line that says what a seat must do now."""

from games.rosalie.rules import care, contracts, rounds
from games.rosalie.rules.flower_show import presentations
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
    "contracts": "Complete Contracts, or finish. You may harvest and swap first.",
    "wild": "Pay a tile of any colour.",
    "show": "Flower Show: sell 3 Hybrid tiles to a Buyer Chip, or pass.",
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


def _particular(table: Table, estate: Estate, step: Step) -> str:
    match step.kind:
        case "card":
            return f"Choose the Ability Card that your {FEATURE_NAMES[step.what]} will unlock."
        case "starter":
            return f"Choose your {'second' if estate.draft.starters else 'first'} Starter Flower."
        case "action" if estate.row != PRESENT:
            return f"Your turn: {estate.row.title()}, Research, or copy a rival's row."
        case "action" if presentations(table, estate):
            return "Your turn: Present, with one chip step or two."
        case "action":
            return "Present needs 2 Gardeners and 3 Hybrid tiles for a buyer. Get them, or end."
        case "close" if step.count == 1:
            return f"Repeat {step.what.title()} if you can, take Free Actions, or end your turn."
        case "close":
            return "Take any Free Actions, then end your turn."
        case "plant":
            return f"Choose a plot for {table.box.flowers[step.what].name}."
        case "option":
            return f"Use {active(estate, step.what).name}?"
        case "rearrange":
            return f"Choose one of your {step.what}, then its new place."
        case "care":
            needed = sum(care.care_costs(estate))
            return f"Your flowers need {needed} care. Take the suggested plan, or make your own."
    if table.round == LAST_ROUND:
        return "This is your last chance to repay Debt and Interest before scoring."
    due = table.autumn and estate.debt
    first = "Repay what you wish before Interest is due" if due else "Harvest or swap if you wish"
    keep = contracts.tiles_held(estate) > TILES_KEPT
    return f"{first}, then {'choose 2 tiles to keep' if keep else 'end your round'}."
