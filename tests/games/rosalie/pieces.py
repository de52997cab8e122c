"""Conservation of Rosalie's pieces, for the conformance suite."""

from collections import Counter

from games.rosalie import terms
from games.rosalie.rules.improvements import greenhouses_left
from games.rosalie.rules.skill_choice import copies_left
from games.rosalie.skills import SKILLS


def check_pieces(state):
    table = state.table
    values = table.box.values
    cards = [card for deck in table.decks.values() for card in deck.cards + deck.discards]
    cards += [card.id for row in (*table.market, table.display) for card in row]
    for estate in table.estates:
        _check_estate(table, estate)
        piles = (estate.flowers, estate.drawn, estate.withered, estate.boxed)
        held = [card.id for pile in (*piles, *estate.seedlings, *estate.contracts) for card in pile]
        held += [step.what for step in estate.steps if step.kind == "plant"]
        starters = values.starter_flowers.keys() | values.starter_contracts.keys()
        assert sum(card in starters for card in held) == (3 if table.round else 0)
        cards += [card for card in held if card not in starters]
    assert sorted(cards) == sorted(
        [*values.basic_flowers, *values.hybrid_flowers, *values.contracts]
    )
    assert greenhouses_left(table) >= 0
    assert all(copies_left(table, skill) >= 0 for skill in SKILLS.values())
    for row, column in table.chips.values():
        assert 0 <= row <= table.box.top_row
        assert 0 <= column <= table.box.last_column
    if table.mio and table.round:
        assert sorted(table.mio.deck + table.mio.cards) == sorted(values.solo_cards)


def _check_estate(table, estate):
    values = table.box.values
    amounts = (estate.coins, estate.debt, estate.interest, estate.vp, estate.counter)
    assert min(*amounts, estate.gardeners, *estate.stock.values()) >= 0
    assert estate.hired <= terms.JOB_FAIR
    assert estate.gardeners + estate.recruits <= terms.STARTING_GARDENERS + estate.hired
    assert len(estate.plan.robots) <= estate.robots <= 7
    assert values.charm.lowest <= estate.charm <= values.charm.highest
    assert 0 <= estate.award <= values.award.end
    assert Counter(estate.built) <= Counter(terms.FEATURES)
    assert len(estate.features) == len(estate.garden) - 1 <= 11
    assert set(estate.greenhouses) <= set(range(estate.columns))
    assert set(estate.harvested) <= set(estate.flowers)
    assert len(set(estate.abilities)) == len(estate.abilities)
    assert all(len(slot) <= terms.SLOT_SIZE for slot in estate.contracts[:3])
