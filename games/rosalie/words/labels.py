"""Each move's label, and the things on the table that choose it.

A label begins with a verb, so that the log can retell it.
"""

from functools import cache
from typing import NamedTuple

from engine import Move
from games.rosalie.characters import ABILITIES, CHARACTERS
from games.rosalie.garden import PLOT_NUMBERS
from games.rosalie.rules.care_phase import NO_PLAN
from games.rosalie.rules.flower_show import neighbour
from games.rosalie.rules.free_actions import EXCHANGES
from games.rosalie.rules.gains import active
from games.rosalie.rules.income import chart_cell
from games.rosalie.skills import SKILLS
from games.rosalie.table import Estate, Table
from games.rosalie.terms import COLOURS, EXTRA_DRAW_PRICE
from games.rosalie.words.names import FEATURE_NAMES, amounts, goods, listed, plot_name, site_name

SWAPS, MONEY, HARVEST, TURN = "Swap", "Borrow or repay", "Harvest", "On your turn"
PLAN, GIVE_UP = "Plan care from nothing", "Let a flower wither"


class Label(NamedTuple):
    text: str
    clicks: tuple[str, ...] = ()
    tray: str = ""
    note: str = ""
    """What the move brings that a comparison of holdings would not show."""


def label(table: Table, estate: Estate, move: Move) -> Label:
    if move.kind in EXCHANGES:
        return _exchange(move)
    words = (move.kind, *map(str, move.args))
    for describe in (_free_action, _action, _purchase, _setup, _care, _late_phase):
        if found := describe(table, estate, words):
            return found
    raise LookupError(f"The move {move.id} has no label.")


def _flower(table: Table, id: str) -> str:
    return table.box.flowers[id].name


def _in_plot(estate: Estate, plot: str) -> str:
    flower = estate.garden[PLOT_NUMBERS[plot]]
    return flower.name if flower else ""


def _into(estate: Estate, plot: str) -> str:
    old = _in_plot(estate, plot)
    return f"in place of {old}" if old else f"in {plot_name(plot)}"


def _setup(table: Table, estate: Estate, words: tuple[str, ...]) -> Label | None:
    match words:
        case "character", id:
            character = CHARACTERS[id]
            return Label(f"Play {character.name}", (f"character:{id}",), note=character.summary)
        case "first-contract", id:
            return Label(f"Keep {table.box.contracts[id].name}", (f"contract:{id}",))
        case "card", id, feature:
            card, gain = ABILITIES[id], table.box.values.ability_cards[id].gain
            start = amounts({"interest": card.interest, **gain})
            text = f"Keep {card.name} for the {FEATURE_NAMES[feature]}"
            return Label(text, (f"ability:{id}",), note=f"Start with {start}." if start else "")
        case "starter", id:
            price = amounts({"coins": table.box.flowers[id].price[0]}) or "nothing"
            return Label(
                f"Start with {_flower(table, id)}", (f"flower:{id}",), note=f"Pay {price}."
            )
    return None


def _action(table: Table, estate: Estate, words: tuple[str, ...]) -> Label | None:
    match words:
        case "row", row:
            return Label(f"Choose the {row.title()} row", (f"row:{row}",))
        case "act", row:
            return Label(f"Take the {row.title()} action", (f"row:{row}",))
        case "copy", row:
            owner = table.who(table.boards[estate.seat][row])
            return Label(f"Copy {owner}'s {row.title()}", (f"row:{row}",))
        case "repeat", row:
            return Label(f"Repeat {row.title()}", (f"row:{row}",))
        case "research", spaces:
            text = f"Research {spaces} {'space' if spaces == '1' else 'spaces'} ahead"
            return Label(text, (f"advance:{spaces}",))
        case "collect", space:
            bonus = amounts(table.box.values.research[int(space) - 1]) or "nothing"
            return Label(f"Collect {bonus} by Research", (f"research:{space}",))
        case "present", spaces:
            steps = "one chip step" if spaces == "1" else "two chip steps"
            return Label(f"Present, with {steps}", ("row:present",))
        case "nudge", chip, direction:
            cell = "cell:{}:{}".format(*neighbour(table, chip, direction) or ())
            return Label(f"Move the {chip} buyer {direction}", (f"chip:{chip}", cell))
        case (("follow-up" | "accept"), id):
            ability = active(estate, id)
            return Label(f"Use {ability.name}", note=ability.text)
        case ("end",):
            return Label("End your turn")
        case ("skip",):
            return Label("Decline")
    return None


def _purchase(table: Table, estate: Estate, words: tuple[str, ...]) -> Label | None:
    match words:
        case ("buy" | "gift") as kind, id:
            tier = table.box.flowers[id].tier[table.autumn]
            verb = "Buy" if kind == "buy" else "Take"
            text = f"{verb} {_flower(table, id)}{' as a seedling' if tier else ''}"
            when = "this" if tier == 1 else "next"
            note = f"It is planted at the end of {when} round." if tier else ""
            return Label(text, (f"flower:{id}",), note=note)
        case ("buy-nothing",):
            return Label("Buy nothing")
        case "draw", *decks:
            cards = listed([f"{decks.count(d)} {d.title()}" for d in dict.fromkeys(decks)])
            clicks = tuple(f"deck:{deck}" for deck in decks)
            return Label(f"Draw {cards} to choose from, for {EXTRA_DRAW_PRICE} Coins", clicks)
        case "plant", plot:
            flower = _flower(table, estate.steps[-1].what)
            return Label(f"Plant {flower} {_into(estate, plot)}", (f"plot:{plot}",))
        case "automate", size:
            return Label(f"Advance the {size.title()} Robot track", (f"track:{size}",))
        case "build", feature, site:
            text = f"Build the {FEATURE_NAMES[feature]} on {site_name(site)}"
            return Label(text, (f"feature:{feature}", f"site:{site}"))
        case "sign", id:
            return Label(f"Take the Contract {table.box.contracts[id].name}", (f"contract:{id}",))
        case ("garden-board",):
            return Label("Add a Garden Board", ("garden-board",))
        case "greenhouse", column:
            return Label(f"Add a Greenhouse over column {column}", (f"greenhouse:{column}",))
        case "skill", id:
            return Label(
                f"Take the skill {SKILLS[id].name}", (f"skill:{id}",), note=SKILLS[id].text
            )
        case "take", *lot:
            return Label(f"Take {goods(lot)}")
    return None


@cache
def _exchange(move: Move) -> Label:
    *paid, _, wanted = map(str, move.args)
    thing = f"{'tile' if wanted in COLOURS else 'resource'}:{wanted}"
    return Label(f"Swap {goods(paid)} for {goods([wanted])}", (thing,), SWAPS)


def _free_action(table: Table, estate: Estate, words: tuple[str, ...]) -> Label | None:
    match words:
        case "harvest", id:
            return Label(f"Harvest {_flower(table, id)}", (f"flower:{id}",), HARVEST)
        case ("borrow",):
            return Label("Take a loan", ("money:coins",), MONEY)
        case "repay", what:
            return Label(f"Repay 1 {what.title()}", (f"money:{what}",), MONEY)
        case ("supplies",):
            note = "Choose twice from a Shovel, 2 Electricity, a Pollination Wand and 2 Grafts."
            return Label("Send for supplies", tray=TURN, note=note)
        case "hasten", id:
            ready = table.box.flowers[id] in estate.seedlings[0]
            note = "It is planted now." if ready else "It is planted a round sooner."
            return Label(f"Hasten the seedling {_flower(table, id)}", (f"flower:{id}",), TURN, note)
        case "use", id:
            ability = active(estate, id)
            thing = f"{'skill' if id in SKILLS else 'ability'}:{id}"
            return Label(f"Use {ability.name}", (thing,), TURN, ability.text)
        case "rearrange", what:
            return Label(f"Rearrange {what}", tray=TURN, note="Move one, or swap two.")
        case "move-flower", source, target:
            text = f"Move {_in_plot(estate, source)} to {plot_name(target)}"
            return Label(text, (f"plot:{source}", f"plot:{target}"))
        case "move-feature", source, target:
            text = f"Move the feature on {site_name(source)} to {site_name(target)}"
            return Label(text, (f"site:{source}", f"site:{target}"))
    return None


def _care(table: Table, estate: Estate, words: tuple[str, ...]) -> Label | None:
    """Once a plan is begun, changing it is the decision at hand."""
    tray = PLAN if estate.plan == NO_PLAN else ""
    match words:
        case "care", which:
            return Label(f"Care for your garden as {which}")
        case ("plan-suggested",):
            return Label("Edit the plan")
        case ("add" | "remove") as kind, what:
            return Label(f"{kind.title()} a {what.title()}", (f"{kind}:{what}",), tray)
        case "robot", size, *plots:
            text = f"Put a {size.title()} Robot to {listed([_in_plot(estate, p) for p in plots])}"
            return Label(text, (f"robot:{size}", *[f"plot:{plot}" for plot in plots]), tray)
        case "recall", size, *plots:
            flowers = listed([_in_plot(estate, plot) for plot in plots])
            text = f"Recall the {size.title()} Robot from {flowers}"
            return Label(text, (f"placed:{size}:{':'.join(plots)}",))
        case ("light" | "unlight") as switch, column:
            text = (
                f"Switch {'on' if switch == 'light' else 'off'} the Greenhouse of column {column}"
            )
            return Label(text, (f"greenhouse:{column}",), tray)
        case "give-up", plot:
            return Label(f"Give up {_in_plot(estate, plot)}", (f"plot:{plot}",), GIVE_UP)
        case "spare", plot:
            return Label(f"Spare {_in_plot(estate, plot)}", (f"plot:{plot}",))
    return None


def _late_phase(table: Table, estate: Estate, words: tuple[str, ...]) -> Label | None:
    match words:
        case (("complete" | "waive"), id):
            return Label(f"Complete {table.box.contracts[id].name}", (f"contract:{id}",))
        case "pay", colour:
            return Label(f"Pay {goods([colour])}", (f"tile:{colour}",))
        case ("done",):
            contracts = estate.steps[-1].kind == "contracts"
            return Label("Finish with your Contracts" if contracts else "End your round")
        case "sell", chip, reward:
            price = _price(table, table.chips[chip], reward)
            return Label(f"Sell to the {chip} buyer for {price}", (f"chip:{chip}",))
        case ("pass",):
            return Label("Pass")
        case "grow", id, plot:
            text = f"Plant {_flower(table, id)} {_into(estate, plot)}"
            return Label(text, (f"flower:{id}", f"plot:{plot}"))
        case ("let-wither",):
            return Label(f"Let {listed([flower.name for flower in estate.seedlings[0]])} wither")
        case "income", reward:
            text = f"Take {_price(table, chart_cell(table, estate), reward)} as income"
            return Label(text, note="Wages and other income are counted.")
        case "keep", *tiles:
            return Label(f"Keep {goods(tiles)}")
        case ("settle-up",):
            return Label("Repay all that your Coins allow")
    return None


def _price(table: Table, cell: tuple[int, int], reward: str) -> str:
    row, column = cell
    return amounts({reward: getattr(table.box.values.chart, reward)[row][column]}) or "nothing"
