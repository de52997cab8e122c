from collections.abc import Callable
from functools import cached_property

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from portal.hosting import views


class MonitoringMiddleware(MiddlewareMixin):
    """Serves /healthz and /metrics before ALLOWED_HOSTS is checked.

    Monitors use a container's name or address, which is not among the allowed hosts.
    """

    @cached_property
    def views_by_path(self) -> dict[str, Callable[[HttpRequest], HttpResponse]]:
        return {reverse("health"): views.health, reverse("metrics"): views.metrics}

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        view = self.views_by_path.get(request.path_info)
        return view(request) if view else None
