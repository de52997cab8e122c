from tests.portal.competitions.conftest import clock, club, make, olive, organiser  # noqa: F401
from tests.portal.nights.club_life import members  # noqa: F401
