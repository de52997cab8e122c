import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from portal.core.exceptions import Refusal


def together(*actions):
    """Start the actions at once, each on its own connection. Gives their results or refusals."""
    start = threading.Barrier(len(actions))

    def run(action):
        start.wait()
        try:
            return action()
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))
