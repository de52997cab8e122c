"""The Celery application and its queues. Run `celery -A portal.celery worker`, and `beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")

SWEEP_SECONDS = 2

RESULTS, BOTS = "results", "bots"
"""The queues of processor-heavy tasks. `celery worker` consumes them."""

SWEEP, CLOCKS, MAIL, WEBHOOKS, PUSH = "sweep", "clocks", "mail", "webhooks", "push"
"""The queues of brief or I/O-bound tasks. Threads in the `celery beat` process consume them."""

QUEUES = (RESULTS, BOTS, SWEEP, CLOCKS, MAIL, WEBHOOKS, PUSH)
ROUTES = {
    "portal.hosting.tasks.sweep": SWEEP,
    "portal.matches.tasks.check_clocks": CLOCKS,
    "portal.clubs.tasks.send_posts": WEBHOOKS,
    "portal.review.tasks.judge_decisions": BOTS,
    "portal.*.tasks.email_*": MAIL,
    "portal.*.tasks.push_*": PUSH,
    "portal.matches.tasks.announce_turns": CLOCKS,
    "portal.*.tasks.play_*": BOTS,
}
"""Queues by task name. Any other task goes to RESULTS, unless it is declared with `queue=`."""


class Application(Celery):
    def gen_task_name(self, name: str, module: str) -> str:
        """Name a task `portal.APP.tasks.FUNCTION`, whichever module of its app defines it.

        Queued messages outlive an upgrade, so moving a task must not rename it. One that moves to
        another app keeps its name with `name=`.
        """
        return ".".join([*module.split(".")[:2], "tasks", name])


def make_app() -> Celery:
    application = Application("rosarium", set_as_current=False)
    application.config_from_object("django.conf:settings", namespace="CELERY")
    # The queues that a worker consumes when its command names no queue.
    application.conf.task_queues = {queue: {"routing_key": queue} for queue in (RESULTS, BOTS)}
    application.conf.task_routes = {name: {"queue": queue} for name, queue in ROUTES.items()}
    application.conf.beat_schedule = {
        "sweep": {
            "task": "portal.hosting.tasks.sweep",
            "schedule": SWEEP_SECONDS,
            "options": {"expires": 5 * SWEEP_SECONDS},
        }
    }
    return application


app = make_app()
app.set_default()
