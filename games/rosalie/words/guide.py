"""A seat's choices in words, each with its cost, its gain and any warning."""

from collections.abc import Iterator

from engine import Guide, Move, Offer
from games.rosalie import orders
from games.rosalie.advice import suggestion
from games.rosalie.rules import flower_show, rounds
from games.rosalie.rules.care import care_costs
from games.rosalie.rules.care_advice import care_available, suggested_plan
from games.rosalie.rules.free_actions import EXCHANGES
from games.rosalie.rules.scoring import WITHERED_VP
from games.rosalie.rules.steps import DECISIONS, EFFECTS, play
from games.rosalie.table import Estate, Plan, Table
from games.rosalie.terms import PRESENT, PRESENT_GARDENERS, Phase
from games.rosalie.words.changes import as_offer, change, holdings
from games.rosalie.words.labels import label
from games.rosalie.words.names import amounts, listed
from games.rosalie.words.obstacles import obstacles
from games.rosalie.words.prompts import prompt

FAREWELLS = frozenset({"end", "done", "pass", "keep", "settle-up"})
"""Moves that only close a turn or a round. Choosing one is itself the confirmation."""

BOOKKEEPING = EXCHANGES | {"harvest", "borrow", "repay"}
"""Free Actions that change only the seat's own holdings, and always in the same way."""

_bookkeeping: dict[tuple[str, str], Offer] = {}
"""By the ids of the edition and the move."""


def guide(table: Table, seat: int | None) -> Guide:
    if seat is None:
        return Guide(prompt(table, None))
    estate = table.estates[seat]
    return Guide(
        prompt(table, estate),
        tuple(_offers(table, estate)),
        obstacles(table, estate),
        tuple(orders.offers(table, estate)),
    )


def _offers(table: Table, estate: Estate) -> Iterator[Offer]:
    """Most moves are bookkeeping, which reads alike wherever no step follows by itself."""
    advised = suggestion(table, estate)
    for move in rounds.moves_of(table, estate):
        if move.kind in BOOKKEEPING and move is not advised and _step_stays(table, estate, move):
            key = table.box.id, move.id
            if key not in _bookkeeping:
                _bookkeeping[key] = _offer(table, estate, move, suggested=False)
            yield _bookkeeping[key]
        else:
            yield _offer(table, estate, move, move is advised)


def _step_stays(table: Table, estate: Estate, bookkeeping: Move) -> bool:
    asked = DECISIONS[estate.steps[-1].kind]
    if asked.automatic or asked.skip_if is None:
        return not asked.automatic
    after = estate.copy()
    EFFECTS[bookkeeping.kind](table, after, *bookkeeping.args)
    return not asked.skip_if(table, after)


def _offer(table: Table, estate: Estate, move: Move, suggested: bool) -> Offer:
    """The move is tried on a copy, of which only the seat's own holdings are read."""
    trial = table.copy()
    after = trial.estates[estate.seat]
    play(trial, after, move)
    said = label(table, estate, move)
    note = _plan_in_words(table, estate, move) if move.kind == "care" else said.note
    warnings = [_harm(table, estate, after, move)]
    if trial.barriers > table.barriers:
        why = "takes from a limited stock" if move.kind == "skill" else "reveals a card"
        warnings.append(f"This {why}, so it cannot be undone.")
    elif move.kind not in FAREWELLS and not rounds.waited_for(trial):
        warnings.append("Play moves on after this, so it cannot be undone.")
    cost = "" if move.kind in (*EXCHANGES, "keep") else _cost(estate, after)  # Labels say it.
    return Offer(
        move.id,
        said.text,
        " ".join(filter(None, [cost, note, _care_warning(table, estate, after)])),
        said.clicks,
        said.tray,
        " ".join(filter(None, warnings)),
        suggested,
    )


def _cost(estate: Estate, after: Estate) -> str:
    return as_offer(change(holdings(estate, with_vp=True), holdings(after, with_vp=True)))


def _plan_in_words(table: Table, estate: Estate, move: Move) -> str:
    plan: Plan = suggested_plan(table, estate) if move.args == ("suggested",) else estate.plan
    at_work = [amounts({"robot": len(plan.robots)})] if plan.robots else []
    at_work += [f"the Greenhouse of column {column + 1}" for column in plan.lit]
    return f"At work: {listed(at_work)}." if at_work else ""


def _care_short(table: Table, estate: Estate) -> int:
    return max(0, sum(care_costs(estate)) - care_available(table, estate))


def _care_warning(table: Table, estate: Estate, after: Estate) -> str:
    """For an action that takes a Gardener or plants a flower, and so leaves too little care."""
    same = (after.gardeners, after.garden) == (estate.gardeners, estate.garden)
    if table.phase is not Phase.ACTIONS or same:
        return ""
    short = _care_short(table, after)
    return (
        f"Your flowers would be {short} care short." if short > _care_short(table, estate) else ""
    )


def _homeless(estate: Estate) -> int:
    """The seedlings for which no plot is left."""
    return max(0, sum(map(len, estate.seedlings)) - estate.garden.count(None))


def _harm(table: Table, estate: Estate, after: Estate, move: Move) -> str:
    if withered := [flower.name for flower in after.withered[len(estate.withered) :]]:
        return f"{listed(withered)} will wither, for {WITHERED_VP * len(withered)} VP at the end."
    if dug_up := [flower.name for flower in after.boxed[len(estate.boxed) :]]:
        return f"{listed(dug_up)} will be dug up for good."
    if move.kind == "grow" and after.steps[-1].kind == "wither":
        return f"With no plot left, {listed([f.name for f in after.seedlings[0]])} will wither."
    if move.kind in ("buy", "gift") and _homeless(after) > _homeless(estate):
        return "Your garden has no plot for this seedling. It withers unless you make room in time."
    if move.id == f"row {PRESENT}":
        if estate.gardeners < PRESENT_GARDENERS[1]:
            return "Present takes 2 Gardeners, and you have fewer: you would lose the turn."
        if not flower_show.buyers_in_reach(table, estate):
            return "You have nothing to sell, so you would probably lose the turn."
    if move is flower_show.PASS and flower_show.buyers_in_reach(table, estate):
        how = "" if flower_show.sales(table, estate) else " after a harvest or a swap"
        return f"You could still sell{how}. Passing ends your Flower Show."
    return ""
