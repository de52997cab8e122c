"""The endpoints for monitoring."""

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from portal.core.connections import drop_pooled_connections


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """200 if the database answers. Redis is not checked, as pages and moves work without it."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        drop_pooled_connections()
        return HttpResponse("no database\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    """Prometheus metrics, for a caller with ROSARIUM_METRICS_TOKEN."""
    given, token = request.headers.get("Authorization", ""), settings.METRICS_TOKEN
    if not (token and constant_time_compare(given, f"Bearer {token}")):
        return HttpResponse("not found\n", content_type="text/plain", status=404)
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)
