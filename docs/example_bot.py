"""A complete bot: it accepts every invitation, and answers every turn.

ROSARIUM_TOKEN=... python example_bot.py http://127.0.0.1:8000
"""

import os
import random
import sys
import time

import httpx


def choose(match):
    """Put your own ideas here: match["view"] is all that your seat can see."""
    suggested = [move for move in match["moves"] if move["suggested"]]
    return random.choice(suggested or match["moves"])["id"]


def attend(api, path):
    match = api.get(path).raise_for_status().json()
    if match["status"] == "waiting":
        match = api.post(f"{path}join/").raise_for_status().json()
    while match["seat"] in match["to_act"]:
        move = {"move": choose(match), "step": match["step"]}
        match = api.post(f"{path}moves/", json=move).raise_for_status().json()


def main(site, token):
    api = httpx.Client(base_url=f"{site}/api/v1/", headers={"Authorization": f"Bearer {token}"})
    while True:
        try:
            waiting = api.get("matches/?waiting_for=me").raise_for_status().json()["results"]
            for match in random.sample(waiting, len(waiting)):  # So that none holds up the rest.
                attend(api, f"matches/{match['id']}/")
        except httpx.HTTPError as error:  # The table moved on, or the site is busy: look again.
            print(error, file=sys.stderr)
        time.sleep(float(os.environ.get("PAUSE", 2)))


if __name__ == "__main__":
    main(sys.argv[1].rstrip("/"), os.environ["ROSARIUM_TOKEN"])
