"""schemathesis sends valid and invalid requests to every route, and checks them by the schema.

ROSARIUM_FUZZ=200 sends that many of each kind to each route, for a deeper search than CI's.
"""

import os
import traceback

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from portal.accounts.services.tokens import issue_token
from tests.portal.api.world import fill_site

EXAMPLES = int(os.environ.get("ROSARIUM_FUZZ", 5))
PLAIN = {"Accept-Encoding": "identity"}  # The client for WSGI does not unpack gzip.
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def schema(db):
    # As Django's own client does, so that requests stay inside the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/schema/", WSGIHandler())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def fuzz(operation, mode, token, known):
    """Gives the statuses of the answers. Most requests name things that exist, to get past 404."""
    statuses, bearer = set(), {"Authorization": f"Bearer {token}"}

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(mode), st.integers(0, 11))
    def send(case, dice):
        if dice < 10:
            case.path_parameters = known(operation.path, dice) or case.path_parameters
            case.query = known(operation.path, dice, case.query)
        case.cookies, case.headers = {}, {}
        with transaction.atomic():
            response = case.call(headers=PLAIN | ({} if dice == 5 else bearer))
            transaction.set_rollback(True)
        statuses.add(response.status_code)
        case.validate_response(response, checks=CHECKS)

    send()
    return statuses


def test_no_request_gets_a_server_error_or_an_answer_outside_the_schema(schema, ann, bo, work):
    known = fill_site(ann, bo, work)
    token = issue_token(ann.user, "fuzz")
    faults, never_read = [], []
    for operation in (found.ok() for found in schema.get_all_operations()):
        takes_input = len(operation.query) or len(operation.body)
        try:
            statuses = fuzz(operation, GenerationMode.POSITIVE, token, known)
            if takes_input:
                fuzz(operation, GenerationMode.NEGATIVE, token, known)
        except (Exception, BaseExceptionGroup) as error:
            faults.append(
                f"{operation.label}\n{''.join(traceback.format_exception(error, limit=-3))}"
            )
        else:
            if operation.method.upper() == "GET" and 200 not in statuses:
                never_read.append(operation.label)
    assert not faults, "\n\n".join(faults)
    assert not never_read, f"tests/portal/api/world.py has nothing for {never_read}"
