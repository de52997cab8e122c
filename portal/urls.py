from django.contrib import admin
from django.urls import include, path

admin.site.site_header = admin.site.site_title = "Rosarium"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/v1/", include("portal.api.urls")),
    path("", include("portal.hosting.urls")),
    path("", include("portal.accounts.urls")),
    path("", include("portal.imports.urls")),
    path("", include("portal.competitions.urls")),
    path("", include("portal.stats.urls")),
    path("", include("portal.solo.urls")),
    path("", include("portal.pages.urls")),
]
