"""A PostgreSQL connection with a client-side timeout on each statement.

A server that is paused still acknowledges packets, so TCP's timeouts never fire, and it cannot
apply a `statement_timeout` of its own.
"""

from typing import Any, ClassVar

import psycopg
from psycopg.pq import TransactionStatus

WEB_TIMEOUT, WORKER_TIMEOUT, COMMAND_TIMEOUT = 10, 120, 3600
"""Seconds for one statement, by the kind of process. Migrations count as commands."""


class TimedConnection(psycopg.Connection[Any]):
    timeout: ClassVar[float] = COMMAND_TIMEOUT

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or self.timeout)
        except psycopg.OperationalError as error:
            # An error from the server has an SQLSTATE, and leaves the connection usable.
            if not error.sqlstate and self.pgconn.transaction_status == TransactionStatus.ACTIVE:
                self.pgconn.finish()  # Otherwise the rollback would time out too.
            raise
