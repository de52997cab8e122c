"""What a seat should do now, and why it cannot do the rest."""

from collections.abc import Sequence

from engine import Guide, Move
from games.pollinators.actions import ACTIONS
from games.pollinators.cards import distinct
from games.pollinators.combos import missing, nearest
from games.pollinators.offers import offers
from games.pollinators.printed import BUDGET, PERENNIAL_LIMIT, SPECIES
from games.pollinators.table import Step, Table
from games.pollinators.wording import action_text, counted, listed, who

NOT_YOUR_TURN = "It is not your turn. Only action cards can be played now."


def guide(table: Table, seat: int | None) -> Guide:
    if table.step is Step.OVER:
        return Guide("The game is over.")
    if seat is None:
        return Guide(_waiting(table))
    legal = table.legal_moves(seat)
    reasons = {
        f"hand:{card}": _against_planting(table, seat, card)
        for card in distinct(table.gardens[seat].hand)
        if card not in ACTIONS
    }
    reasons |= {f"pollinator:{kind}": _against_attracting(table, seat, kind) for kind in SPECIES}
    obstacles = {thing: reason for thing, reason in reasons.items() if reason}
    return Guide(_prompt(table, seat, legal), offers(table, seat, legal), obstacles)


def _waiting(table: Table) -> str:
    return f"{table.time.title()} {table.round}: it is {who(table.active)}'s turn."


def _prompt(table: Table, seat: int, legal: Sequence[Move]) -> str:
    if seat != table.active:
        return _waiting(table) + (" You may play an action card at any time." if legal else "")
    kinds = {move.kind for move in legal}
    choices = []
    if "plant" in kinds:
        choices.append(f"plant flowers ({counted(table.points_left, 'point')} left)")
    if kinds & {"attract", "steal"}:
        choices.append("attract a pollinator")
    if "pollinate" in kinds:
        choices.append("plant one more flower for free")
    if kinds & ACTIONS.keys():
        choices.append("play an action card")
    return f"{listed([*choices, 'end your turn'], 'or').capitalize()}."


def objection(table: Table, seat: int, move_id: str) -> str:
    kind, *args = move_id.split(" ")
    subject = args[0] if args else ""
    if kind in ACTIONS or kind == "discard":
        return _against_action(table, seat, subject if kind == "discard" else kind, kind)
    if kind not in ("plant", "pollinate", "attract", "steal", "end"):
        return "There is no such move in Pollinators."
    if seat != table.active:
        return NOT_YOUR_TURN
    if kind in ("attract", "steal"):
        if subject not in SPECIES:
            return "There is no such pollinator."
        return _against_attracting(table, seat, subject) or _against_source(table, kind, subject)
    if kind == "end":
        return 'To end your turn, the move is just "end".'
    if subject not in table.gardens[seat].hand or subject in ACTIONS:
        return "You hold no such flower."
    if kind == "pollinate" and table.step is Step.PLANT:
        return "You can only pollinate after attracting a pollinator."
    if kind == "plant" and table.step is Step.POLLINATE:
        return "Planting ended when you attracted a pollinator, but you may pollinate."
    return _against_planting(table, seat, subject) or (
        f"A perennial replaces one of yours when, and only when, you have {PERENNIAL_LIMIT}."
    )


def _against_action(table: Table, seat: int, card: str, kind: str) -> str:
    if card not in ACTIONS or card not in table.gardens[seat].hand:
        return "You hold no such action card."
    if kind == "discard":
        return "An action card can only be discarded when it has no target."
    reason = f"{table.cards.names[card]} cannot be played on that."
    return f"{reason} {action_text(table.cards, card)}"


def _against_planting(table: Table, seat: int, flower: str) -> str | None:
    if seat != table.active:
        return NOT_YOUR_TURN
    if table.step is Step.DRAW:
        return "You have already pollinated this turn."
    cost = table.cards.points[flower]
    if table.step is Step.PLANT and cost > table.points_left:
        name = table.cards.names[flower]
        reason = f"{name} costs {counted(cost, 'point')}, and you have {table.points_left} left."
        hint = " Plant it free after attracting a pollinator, or use Fertilizer."
        return reason + hint if cost > BUDGET else reason
    return None


def _against_attracting(table: Table, seat: int, species: str) -> str | None:
    cards, garden = table.cards, table.gardens[seat]
    name = cards.names[species]
    growing = garden.colours(cards)
    if species not in table.centre and not any(
        species in table.gardens[rival].pollinators for rival in table.rivals(seat)
    ):
        return f"You already have every {name}."
    if species not in cards.awake[table.time]:
        return f"The {name} does not move by {table.time}."
    if lacking := missing(nearest(cards, species, growing), growing):
        flowers = listed(f"{lacking.count(colour)} {colour}" for colour in dict.fromkeys(lacking))
        return f"For the {name}, your garden needs {flowers} more."
    if seat != table.active:
        return NOT_YOUR_TURN
    if table.step is not Step.PLANT:
        return "You can attract only one pollinator a turn."
    return (
        "Pesticides keep pollinators away from your garden this turn." if garden.sprayed else None
    )


def _against_source(table: Table, kind: str, species: str) -> str:
    name = table.cards.names[species]
    if species not in table.centre:
        return f"No {name} is in the centre: name a rival who has one, and the annuals you spend."
    if kind == "steal":
        return f"You cannot steal a {name} while one is in the centre."
    return f"Those annuals, with your perennials, do not make the {name}'s combo."
