import pytest

from portal.matches.services import chat
from tests.portal.playing import start


@pytest.fixture
def staff(person):
    return person("keeper", is_staff=True)


@pytest.fixture
def insult(ann, bo):
    """A line that bo wrote to ann, at a private table."""
    match = start(ann, bo, private=True)
    chat.say(match, ann, "Good luck")
    return chat.say(match, bo, "<b>Idiot</b>")
