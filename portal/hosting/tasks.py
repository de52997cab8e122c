from portal.celery import app
from portal.hosting.sweeps import run_due_sweepers


@app.task
def sweep() -> None:
    run_due_sweepers()
