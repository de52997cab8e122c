"""Background work: queueing Celery tasks, periodic jobs, leases and subprocesses."""
