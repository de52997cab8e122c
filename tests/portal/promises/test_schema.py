import json
from copy import deepcopy
from pathlib import Path

import pytest
from drf_spectacular.generators import SchemaGenerator

from tests.portal.promises.breaking import breaking_changes

RELEASED = sorted(Path(__file__).parent.glob("*/openapi.json"))
MOVES = "/api/v1/matches/{id}/moves/"


@pytest.fixture(scope="module")
def schema():
    return json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.parent.name)
def test_no_client_of_a_release_is_broken(schema, released):
    assert breaking_changes(json.loads(released.read_text()), schema) == []


def test_no_bound_comes_from_sqlite(schema):
    assert str(2**63 - 1) not in json.dumps(schema)


def fields(schema, name):
    return schema["components"]["schemas"][name]["properties"]


def required(schema, name):
    return schema["components"]["schemas"][name]["required"]


def listing(schema):
    return schema["paths"]["/api/v1/matches/"]["get"]


BREAKS = {
    "moves/: is gone": lambda s: s["paths"].pop(MOVES),
    "200 is gone": lambda s: s["paths"][MOVES]["post"]["responses"].pop("200"),
    "200.version is gone": lambda s: fields(s, "Match").pop("version"),
    "version is no longer promised": lambda s: required(s, "Match").remove("version"),
    "version has another type": lambda s: fields(s, "Match")["version"].update(type="string"),
    "version changed whether": lambda s: fields(s, "Match")["version"].update(nullable=True),
    "moves[].label is gone": lambda s: fields(s, "Offer").pop("label"),
    "request.why is now required": lambda s: required(s, "MoveRequest").append("why"),
    "tighter maxLength": lambda s: fields(s, "MoveRequest")["move"].update(maxLength=3),
    "tighter enum": lambda s: s["components"]["schemas"]["ClockKindEnum"]["enum"].pop(),
    "parameters.query": lambda s: listing(s)["parameters"].pop(),
    "to authenticate is gone": lambda s: listing(s)["security"].pop(),
}


@pytest.mark.parametrize("said", BREAKS)
def test_a_breaking_change_is_found(schema, said):
    BREAKS[said](changed := deepcopy(schema))
    assert any(said in each for each in breaking_changes(schema, changed))


def test_additions_break_nothing(schema):
    changed = deepcopy(schema)
    changed["paths"]["/api/v1/more/"] = changed["paths"][MOVES]
    fields(changed, "Match")["more"] = fields(changed, "MoveRequest")["more"] = {"type": "string"}
    required(changed, "Match").append("more")
    required(changed, "MoveRequest").remove("step")
    changed["components"]["schemas"]["ClockKindEnum"]["enum"].append("sand")
    assert breaking_changes(schema, changed) == []
