"""Writes small histories down, and reads pages back."""

import csv
import io
from datetime import timedelta

from games import get_game
from portal.records.editions import default_edition
from portal.records.models import Edition, Placing, Record
from portal.records.services import RecordDraft, create_records
from tests.portal.playing import DAY_ONE

ROSALIE = get_game("rosalie")
A, B, C = (each.id for each in ROSALIE.characters[:3])
CARD, OTHER_CARD = [each.id for each in ROSALIE.traits if each.character == A][:2]
SHOW, CONTRACTS = (each.id for each in ROSALIE.categories[:2])


def seat(player, place, score, character="", **more):
    """A tenth of the score comes from the first category, and the rest from the second."""
    split = {} if score is None else {SHOW: score // 10, CONTRACTS: score - score // 10}
    more = {"breakdown": split, "progress": [0, score] if split else []} | more
    return Placing(player=player, place=place, score=score, character=character, **more)


def game(*placings, day=0, name="rosalie", **fields):
    """A rated game played here, with the seats in turn order."""
    for number, placing in enumerate(placings):
        placing.seat = placing.position = number
    usual = {
        "rated": True,
        "source": Record.Source.ONLINE,
        "edition": default_edition(get_game(name)),
        "played_at": DAY_ONE + timedelta(days=day),
    }
    return create_records([RecordDraft(Record(game=name, **usual | fields), placings)])[0]


def house_edition():
    return Edition.objects.get_or_create(id="house-1", game="rosalie", name="house")[0]


def answer(client, route, **query):
    response = client.get(f"/api/v1/{route}", {"game": "rosalie"} | query)
    assert response.status_code == 200, response.content
    return response.json()


def rows(client, route, *fields, **query):
    found = answer(client, route, **query)["results"]
    return [tuple(row[field] for field in fields) for row in found] if fields else found


def downloaded(client, address):
    response = client.get(address)
    assert response["Content-Type"].startswith("text/csv")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
