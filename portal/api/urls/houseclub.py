"""Routes for the site's own club."""

from django.urls import path

from portal.api.views.houseclub import HouseClubView

urlpatterns = [path("house-club/", HouseClubView.as_view())]
