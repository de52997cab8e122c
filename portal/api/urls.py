from django.urls import include, path, re_path

from portal.api.errors import no_such_route

AREAS = [
    "matches",
    "records",
    "ratings",
    "stats",
    "solo",
    "clubs",
    "competitions",
    "own",
    "reference",
]

urlpatterns = [
    *(path("", include(f"portal.api.{area}")) for area in AREAS),
    re_path("", no_such_route),
]
