import pytest
from playwright.sync_api import expect

from tests.site import Site

pytestmark = pytest.mark.servers


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("embedded")) as site:
        yield site


def test_the_embedded_server_is_killed(site, evening):
    with evening.mid_play():
        site.kill()
        expect(evening.notice).to_be_visible()
        site.start()
    evening.ends_well()
