"""Setting up: the common table, the choice of characters, and each seat's secret draft."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine import Event
from engine.chance import shuffled
from engine.game import FIRST_SEAT_STARTS
from engine.moves import Move, move
from games.rosalie.box import Box
from games.rosalie.characters import ABILITIES, CHARACTERS, characters_in
from games.rosalie.rules import decks
from games.rosalie.rules.gains import activate, gain, pay
from games.rosalie.rules.planting import plant
from games.rosalie.rules.research import update_order
from games.rosalie.rules.steps import decision, effect
from games.rosalie.table import Deck, Draft, Estate, Mio, Step, Table
from games.rosalie.terms import (
    BASIC,
    CHIPS,
    CONTRACT,
    DEMAND_ROUNDS,
    HYBRID,
    MIO,
    UNIQUE_FEATURES,
)

FIRST_GAME, RANDOM_CHARACTERS = "first_game", "random_characters"
CHARACTER_STEP = Step("character")
STARTERS = 2
DEALT_CONTRACTS = 2
DRAFT_STEPS = (
    *[Step("starter")] * STARTERS,
    *[Step("card", feature) for feature in reversed(UNIQUE_FEATURES)],
    Step("first-contract"),
)


def lay_table(box: Box, seats: int, seed: int, options: frozenset[str]) -> Table:
    def mixed(items: Iterable[str], name: str) -> tuple[str, ...]:
        return tuple(shuffled(items, seed, name))

    values, players = box.values, max(seats, 2)
    start = 0 if FIRST_SEAT_STARTS.id in options else shuffled(range(seats), seed, "start")[0]
    events, flags = mixed(values.events, "events"), mixed(values.flag_tiles, "flags")
    demand = [id for id, tile in values.demand.items() if tile.players == players]
    on_top = MIO if seats == 1 else start
    cards: dict[str, Iterable[str]] = {
        BASIC: values.basic_flowers,
        HYBRID: values.hybrid_flowers,
        CONTRACT: values.contracts,
    }
    table = Table(
        box=box,
        seed=f"{seed:032x}",
        options=tuple(sorted(options)),
        estates=[Estate(seat) for seat in range(seats)],
        start_player=start,
        decks={name: Deck(mixed(faces, name)) for name, faces in cards.items()},
        chips=dict(zip(mixed(CHIPS, "chips"), values.chart.chip_starts, strict=True)),
        milestone=mixed(values.milestones, "milestones")[0],
        milestone_flag=values.flag_tiles[flags[0]].item,
        contests=(events[0], flags[1], events[1], flags[2]),
        demand=mixed(demand, "demand")[: len(DEMAND_ROUNDS)],
        markers=tuple((0, -((player - on_top) % players)) for player in range(players)),
        boards=({},) * players,
        mio=Mio() if seats == 1 else None,
    )
    decks.refill_market(table)
    decks.refill_display(table)
    update_order(table)
    clockwise = [seat for seat in table.order if seat < seats]
    for extra_coins, seat in enumerate(clockwise):
        table.estates[seat].coins += extra_coins
    if RANDOM_CHARACTERS in options:
        for estate, character in zip(table.estates, dealt_characters(box, seed), strict=False):
            _become(table, estate, character)
    else:
        table.queue = tuple(reversed(clockwise))
    return table


def dealt_characters(box: Box, seed: int) -> tuple[str, ...]:
    return tuple(shuffled(characters_in(box.values), seed, "characters"))


@decision("character")
def characters_left(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    taken = [rival.character for rival in table.estates]
    return [move("character", id) for id in characters_in(table.box.values) if id not in taken]


@effect("character")
def pick_character(table: Table, estate: Estate, character: str) -> None:
    estate.pop()
    _become(table, estate, character)


def _become(table: Table, estate: Estate, character: str) -> None:
    estate.character = character
    activate(table, estate, CHARACTERS[character].basic)


def deal_contracts(estates: Iterable[Estate], cards: Iterable[str], seed: int) -> None:
    deck = shuffled(cards, seed, "starter contracts")
    for estate in estates:
        estate.draft = Draft(tuple(deck.pop() for _ in range(DEALT_CONTRACTS)))


@decision("first-contract")
def contracts_dealt(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    return [move("first-contract", contract) for contract in estate.draft.dealt]


@effect("first-contract")
def keep_contract(table: Table, estate: Estate, contract: str) -> None:
    estate.pop()
    estate.draft = replace(estate.draft, contract=contract)


@decision("card", automatic=True)
def cards_to_keep(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    faces = table.box.values.ability_cards
    return [
        move("card", card.id, step.what)
        for card in CHARACTERS[estate.character].cards
        if card.id in faces
        and card.id not in estate.draft.cards
        and (faces[card.id].starred or FIRST_GAME not in table.options)
    ]


@effect("card")
def keep_card(table: Table, estate: Estate, card: str, feature: str) -> None:
    estate.pop()
    estate.draft = replace(estate.draft, cards=(*estate.draft.cards, card))


@decision("starter")
def starters_to_plant(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    faces = table.box.values.starter_flowers
    taken = [faces[id].colour for id in estate.draft.starters]
    return [move("starter", id) for id, face in faces.items() if face.colour not in taken]


@effect("starter")
def keep_starter(table: Table, estate: Estate, starter: str) -> None:
    estate.pop()
    estate.draft = replace(estate.draft, starters=(*estate.draft.starters, starter))


def reveal_draft(table: Table, estate: Estate) -> None:
    draft, estate.draft = estate.draft, Draft()
    estate.contracts = ((table.box.contracts[draft.contract],), (), (), ())
    estate.cards = tuple(ABILITIES[card] for card in draft.cards)
    for card in estate.cards:
        estate.interest += card.interest
        gain(table, estate, table.box.values.ability_cards[card.id].gain, "bonuses", card.name)
    for plot, starter in enumerate(draft.starters):
        flower = table.box.flowers[starter]
        pay(estate, flower.price[0])
        plant(table, estate, flower, plot)
    if table.log is not None:
        cards = ", ".join(card.name for card in estate.cards)
        flowers = " and ".join(flower.name for flower in estate.flowers)
        who = f"{table.who(estate.seat)}, as {CHARACTERS[estate.character].name},"
        table.log.append(Event(f"{who} keeps {cards}, and plants {flowers}."))
