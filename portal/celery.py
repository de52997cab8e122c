"""The Celery application: `celery -A portal.celery worker`, and `beat` for the sweep."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")

SWEEP_SECONDS = 2
RESULTS, BOTS = "results", "bots"
"""The queues. Tasks named play_* have their own, so that a rating never waits behind a search."""


def make_app() -> Celery:
    made = Celery("rosarium", set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.conf.task_queues = {RESULTS: {"routing_key": RESULTS}, BOTS: {"routing_key": BOTS}}
    made.conf.task_routes = {"portal.*.tasks.play_*": {"queue": BOTS}}
    made.conf.beat_schedule = {
        "sweep": {
            "task": "portal.hosting.tasks.sweep",
            "schedule": SWEEP_SECONDS,
            "options": {"expires": 5 * SWEEP_SECONDS},
        }
    }
    return made


app = make_app()
app.set_default()
