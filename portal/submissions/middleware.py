"""Makes every form idempotent: sent twice, it acts once, and both requests get one response."""

import time
from collections.abc import Callable
from typing import Any

from django.db import (
    IntegrityError,
    InterfaceError,
    OperationalError,
    connection,
    transaction,
)
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string

from portal.core.middleware import database_unavailable
from portal.submissions.fingerprints import Fingerprint
from portal.submissions.models import Submission

WAIT_SECONDS = 20.0
"""How long a repeat waits for the first request to finish."""
POLL_SECONDS = 0.1


class IdempotentFormsMiddleware:
    """Must come before SessionMiddleware, so that the stored response includes its cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        form = Fingerprint.of(request)
        if form is None:
            return self.get_response(request)
        try:
            return self._respond_once(request, form)
        except (OperationalError, InterfaceError) as error:
            return database_unavailable(request, error)

    def _respond_once(self, request: HttpRequest, form: Fingerprint) -> HttpResponseBase:
        give_up_at = time.monotonic() + WAIT_SECONDS
        while time.monotonic() < give_up_at:
            first = Submission.objects.filter(digest=form.digest).first()
            if first is None:
                if _claim(form):
                    return self._respond_and_save(request, form)
            elif first.response is not None:
                return form.decrypt(bytes(first.response)) or self.get_response(request)
            else:
                connection.close()  # Waiting must not use up the connection pool.
                time.sleep(POLL_SECONDS)
        # The first request is slow, or its process died. Either way it may have taken effect.
        return HttpResponse(render_to_string("submissions/unfinished.html"), status=409)

    def _respond_and_save(self, request: HttpRequest, form: Fingerprint) -> HttpResponseBase:
        """Run the view and store its response. If it failed or wrote nothing, allow a retry."""
        writes = WriteDetector()
        with connection.execute_wrapper(writes):
            response = self.get_response(request)
        submission = Submission.objects.filter(digest=form.digest)
        if writes.seen and response.status_code < 400 and isinstance(response, HttpResponse):
            submission.update(response=form.encrypt(response))
        else:
            submission.delete()
        return response


class WriteDetector:
    """A database execute wrapper that notes whether the view wrote anything.

    The status cannot tell: a form that is shown again with its errors has status 200 too.
    """

    READS = ("SELECT", "BEGIN", "SAVEPOINT", "RELEASE", "ROLLBACK")
    seen = False

    def __call__(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        self.seen = self.seen or not sql.lstrip().startswith(self.READS)
        return execute(sql, *args)


def _claim(form: Fingerprint) -> bool:
    """Insert the form's row, or return False if another request has.

    It commits at once, since a transaction around the view would hold SQLite's only write lock.
    """
    try:
        with transaction.atomic():
            Submission.objects.create(digest=form.digest)
    except IntegrityError:
        return False
    return True
