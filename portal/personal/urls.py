from django.urls import path

from portal.personal import views

urlpatterns = [
    path("settings/tokens/", views.tokens, name="tokens"),
    path("settings/tokens/<slug:public_id>/revoke/", views.revoke_token, name="token_revoke"),
    path("settings/bot/", views.mark_as_bot, name="mark_as_bot"),
    path("settings/data/", views.your_data, name="your_data"),
    path("settings/data.json", views.download_data, name="download_data"),
]
