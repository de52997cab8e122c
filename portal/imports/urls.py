from django.urls import path

from portal.imports import views

IMPORT = "clubs/<slug:slug>/import/<slug:public_id>/"

urlpatterns = [
    path("clubs/<slug:slug>/import/", views.imports, name="imports"),
    path(IMPORT, views.import_detail, name="import"),
    path(f"{IMPORT}notes.csv", views.notes, name="import_notes"),
    path(f"{IMPORT}discard/", views.discard, name="import_discard"),
    path(f"{IMPORT}take-back/", views.take_back, name="import_take_back"),
    path("clubs/<slug:slug>/results.csv", views.club_results, name="club_results"),
]
