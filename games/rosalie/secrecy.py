"""Hidden information: what a viewer is shown of it, and how it is drawn afresh for a sample.

The secrets are the seed, the order of the decks, and each seat's VP total, sealed row, set-up
draft and extra-draw cards. A sample keeps VP totals, since every gain is announced.
"""

from msgspec.structs import replace

from engine import JSON
from engine.chance import SEED_LIMIT, derive_seed, shuffled
from games.rosalie.rules import actions, scoring, setup
from games.rosalie.rules.steps import DECISIONS, play
from games.rosalie.table import Deck, Estate, Table
from games.rosalie.terms import BASIC, HYBRID, Phase

SEALED_MOVES = frozenset({"row", "first-contract", "card", "starter"})


def secrets_shown(table: Table, estate: Estate, viewer: int | None) -> JSON:
    """The parts of an estate's view that depend on who is looking. None stands for hidden."""
    own = viewer == estate.seat
    scored = own or table.phase is Phase.OVER
    points = scoring.breakdown(table, estate) if scored else None
    draft = estate.draft
    step = estate.steps[-1] if estate.steps and (own or table.phase is not Phase.SETUP) else None
    return {
        "vp": estate.vp if scored else None,
        "projected": points and {"total": sum(points.values()), "categories": points},
        "row": (estate.row if own or table.phase is not Phase.ROWS else None) or None,
        "step": step and {"kind": step.kind, "what": step.what},
        "drawn": [flower.id if own else None for flower in estate.drawn],
        "draft": {
            "dealt": list(draft.dealt),
            "contract": draft.contract or None,
            "cards": list(draft.cards),
            "starters": list(draft.starters),
        }
        if own and table.phase is Phase.SETUP
        else None,
    }


def sample(original: Table, viewer: int | None, seed: int) -> Table:
    table = original.copy()
    seed = derive_seed(seed % SEED_LIMIT, "sample")
    table.seed = f"{derive_seed(seed, 'future'):032x}"
    rivals = [estate for estate in table.estates if estate.seat != viewer]
    known = () if viewer is None else table.estates[viewer].seen
    for name in tuple(table.decks):
        _reshuffle(table, name, rivals, known, seed)
    if table.mio:
        deck = shuffled(sorted(table.mio.deck), seed, "solo")
        table.mio = replace(table.mio, deck=tuple(deck))
    if table.phase is Phase.SETUP:
        _redraft(table, rivals, seed)
    elif table.phase is Phase.ROWS:
        for estate in rivals:
            if estate.row:
                rows = actions.open_rows(table.boards[estate.seat])
                estate.row = shuffled(rows, seed, "row", estate.seat)[0]
    return table


def _reshuffle(
    table: Table, name: str, rivals: list[Estate], known: tuple[str, ...], seed: int
) -> None:
    """Exchange among themselves the cards of a deck that the viewer cannot place."""
    deck = table.decks[name]
    drawn = [f.id for e in rivals for f in e.drawn if name == (HYBRID if f.hybrid else BASIC)]
    unknown = [card for card in (*deck.cards, *drawn) if card not in known]
    new = dict(zip(unknown, shuffled(sorted(unknown), seed, name), strict=True))
    cards = tuple([new.get(card, card) for card in deck.cards])
    table.decks = {**table.decks, name: Deck(cards, deck.discards, deck.shuffles)}
    for estate in rivals:
        estate.drawn = tuple(table.box.flowers[new.get(f.id, f.id)] for f in estate.drawn)
        estate.seen = tuple(new.get(card, card) for card in estate.seen)


def _redraft(table: Table, rivals: list[Estate], seed: int) -> None:
    """All that shows of a rival's draft is whether it is finished."""
    own = [card for e in table.estates if e not in rivals for card in e.draft.dealt]
    unseen = [card for card in table.box.values.starter_contracts if card not in own]
    setup.deal_contracts(rivals, unseen, seed)
    for estate in rivals:
        finished, estate.steps = not estate.steps, setup.DRAFT_STEPS
        while finished and estate.steps:
            step = estate.steps[-1]
            choices = DECISIONS[step.kind].choices(table, estate, step)
            play(
                table, estate, shuffled(choices, seed, f"draft {estate.seat}", len(estate.steps))[0]
            )
