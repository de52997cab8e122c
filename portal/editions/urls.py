from django.urls import path

from portal.editions.views import balance, catalogue

urlpatterns = [
    path("staff/editions/", catalogue.editions, name="editions"),
    path("staff/editions/<slug:edition_id>/", catalogue.mark, name="edition_mark"),
    path("staff/editions/<slug:edition_id>.toml", catalogue.export, name="edition_export"),
    path("staff/editions/<slug:edition_id>/balance/", balance.reports, name="balance_reports"),
    path("staff/balance/<slug:public_id>/", balance.report, name="balance_report"),
    path("staff/balance/<slug:public_id>/delete/", balance.delete, name="balance_report_delete"),
]
