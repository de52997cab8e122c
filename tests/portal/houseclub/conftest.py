import pytest

from portal.hosting.signals import site_starting
from portal.houseclub.queries import current_club
from tests.portal.competitions.conftest import clock  # noqa: F401


@pytest.fixture
def house(db):
    site_starting.send(None)
    return current_club()


@pytest.fixture
def staff(person):
    return person("sam", is_staff=True)
