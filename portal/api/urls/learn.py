"""Routes for the sources of a finished game's points."""

from django.urls import path

from portal.api.views import points

urlpatterns = [path("records/<slug:id>/points/", points.points)]
