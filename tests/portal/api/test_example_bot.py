import os
import subprocess
import sys
import time
from pathlib import Path

from portal.accounts.services.tokens import issue_token
from portal.matches.models import Match

BOT = Path(__file__).parents[3] / "docs" / "example_bot.py"
PATIENCE = 120


def test_the_example_bot_accepts_an_invitation_and_plays_to_the_end(live_server, person, api, ann):
    robot = person("robot", is_bot=True)
    table = {"game": "pollinators", "seats": ["robot", "bot:random"]}
    match_id = api(ann).post("/api/v1/matches/", table).json()["id"]
    settings = {"ROSARIUM_TOKEN": issue_token(robot.user, "bot"), "PAUSE": "0.05", "NO_PROXY": "*"}
    bot = subprocess.Popen([sys.executable, BOT, live_server.url], env=os.environ | settings)
    try:
        deadline = time.monotonic() + PATIENCE
        while not (match := Match.objects.get(public_id=match_id)).is_over:
            assert bot.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.2)
    finally:
        bot.terminate()
        bot.wait()
    placing = match.record.placings.get(player=robot)
    assert (placing.is_bot, placing.left) == (True, False)
