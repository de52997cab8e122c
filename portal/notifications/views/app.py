"""What a browser needs to install the site as an app."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

PAPER = "#f8f3e9"
WORKER = settings.PACKAGE / "static/notifications/service-worker.js"


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    home = reverse("home")
    icons = [
        {
            "src": static(f"notifications/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for purpose in ("any", "maskable")
        for size in (192, 512)
    ]
    app = {
        "name": "Rosarium",
        "short_name": "Rosarium",
        "description": "Board games with your club, live or turn by turn.",
        "lang": settings.LANGUAGE_CODE,
        **dict.fromkeys(["id", "start_url", "scope"], home),
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, because a worker controls only the paths below its own."""
    return HttpResponse(WORKER.read_bytes(), content_type="text/javascript; charset=utf-8")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, so that a browser's copy holds nothing private."""
    return HttpResponse(render_to_string("notifications/offline.html"))
