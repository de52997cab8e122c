from django.urls import path

from portal.imports import views

IMPORT = "clubs/<slug:slug>/imports/<slug:public_id>/"

urlpatterns = [
    path("clubs/<slug:slug>/imports/", views.imports, name="imports"),
    path(IMPORT, views.one_import, name="import"),
    path(f"{IMPORT}notes.csv", views.notes, name="import_notes"),
    path(f"{IMPORT}discard/", views.discard, name="import_discard"),
    path(f"{IMPORT}take-back/", views.take_back, name="import_take_back"),
    path("clubs/<slug:slug>/results/<slug:game>.csv", views.club_results, name="club_results"),
    path("records/<slug:public_id>/record.json", views.record_download, name="record_download"),
]
