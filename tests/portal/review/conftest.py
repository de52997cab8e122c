import pytest

from bots import analysis
from portal.review.services.reviews import request_review
from tests.portal.review.reviewing import QuickReviewer


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(analysis, "Reviewer", QuickReviewer)


@pytest.fixture
def reviewed(quick, work):
    """Has a record reviewed, for its first player, and gives it back."""

    def review(record):
        request_review(record, record.placings.first().player)
        work()
        return record

    return review


@pytest.fixture
def browser_of(client):
    def sign_in(player):
        client.force_login(player.user)
        return client

    return sign_in
