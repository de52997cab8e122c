from django.contrib import admin
from django.urls import include, path

admin.site.site_header = admin.site.site_title = "Rosarium"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/v1/", include("portal.api.urls")),
    path("", include("portal.hosting.urls")),
    path("", include("portal.accounts.urls")),
    path("", include("portal.clubs.urls")),
    path("", include("portal.matches.urls")),
    path("", include("portal.imports.urls")),
    path("", include("portal.editions.urls")),
    path("", include("portal.competitions.urls")),
    path("", include("portal.stats.urls")),
    path("", include("portal.solo.urls")),
    path("", include("portal.social.urls")),
    path("", include("portal.notifications.urls")),
    path("", include("portal.seeks.urls")),
    path("", include("portal.moderation.urls")),
    path("", include("portal.review.urls")),
    path("", include("portal.learn.urls")),
    path("", include("portal.cardboard.urls")),
    path("", include("portal.nights.urls")),
    path("", include("portal.clubhouse.urls")),
    path("", include("portal.houseclub.urls")),
    path("", include("portal.usersettings.urls")),
    path("", include("portal.pages.urls")),
]
