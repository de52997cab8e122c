"""Each process of a deployment dies in turn. The test restarts it, as Docker would, and no more."""

from contextlib import contextmanager

import httpx
import pytest
from playwright.sync_api import expect

from tests.deployment import Deployment
from tests.site import PATIENCE, eventually

pytestmark = pytest.mark.servers


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("deployment")) as site:
        yield site


@contextmanager
def trap(site, worker, write):
    """Holds a worker inside its transaction, just after this write. Gives a test of that."""
    with site.postgresql.connect() as database:
        database.execute(
            "SELECT pg_advisory_lock(1);"
            "CREATE FUNCTION trap() RETURNS trigger LANGUAGE plpgsql AS "
            "$$ BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NULL; END $$;"
            f"CREATE TRIGGER trap AFTER {write} FOR EACH ROW "
            f"WHEN (current_setting('application_name') = '{worker}') EXECUTE FUNCTION trap()"
        )
        try:
            yield lambda: site.sql("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'advisory'")
        finally:
            database.execute("SELECT pg_advisory_unlock(1); DROP FUNCTION trap CASCADE")


def test_a_web_process_is_killed(site, evening):
    with evening.mid_play():
        site.webs[0].kill()
        evening.goes_on()
        expect(evening.notice).to_be_visible()
        site.webs[0].start()
    evening.ends_well()


@pytest.mark.parametrize(
    ("worker", "write"),
    [("bots", "INSERT ON matches_step"), ("results", "INSERT ON ratings_ratingchange")],
    ids=["a bot's turn", "rating"],
)
def test_a_worker_is_killed_inside(site, evening, worker, write):
    evening.begins()
    with trap(site, worker, write) as is_caught, evening.mid_play():
        evening.until(is_caught)
        site.workers[worker].kill()
    expect(evening.notice).to_be_hidden()  # Pages have lost nothing, and stay connected.
    site.workers[worker].start()
    evening.ends_well()


def test_redis_restarts_empty(site, evening):
    with evening.mid_play():
        site.redis.crash()
        expect(evening.notice).to_be_visible()
        assert httpx.get(f"{site.url}/", timeout=PATIENCE).status_code == 200
        site.redis.start()
    evening.ends_well()


def test_postgresql_is_cut_off(site, evening):
    with evening.mid_play():
        site.postgresql.crash()
        answer = httpx.get(f"{site.url}/api/v1/matches/", timeout=PATIENCE)
        assert (answer.status_code, answer.headers["Retry-After"]) == (503, "5")
        expect(evening.notice).to_be_visible()
        site.postgresql.start()
    for web in site.webs:
        eventually(web.is_up)
    evening.ends_well()
