from django.urls import path

from portal.editions import views

urlpatterns = [
    path("staff/editions/", views.editions, name="editions"),
    path("staff/editions/<slug:edition_id>/", views.mark, name="edition_mark"),
    path("staff/editions/<slug:edition_id>.toml", views.export, name="edition_export"),
]
