from django.urls import path

from portal.pages.data import account, editions

urlpatterns = [
    path("settings/tokens/", account.tokens, name="tokens"),
    path("settings/tokens/<slug:public_id>/revoke/", account.revoke_token, name="token_revoke"),
    path("settings/bot/", account.mark_as_bot, name="mark_as_bot"),
    path("settings/data/", account.your_data, name="your_data"),
    path("settings/data.json", account.download_data, name="download_data"),
    path("staff/editions/", editions.editions, name="editions"),
    path("staff/editions/<slug:edition_id>/", editions.mark, name="edition_mark"),
    path("staff/editions/<slug:edition_id>.toml", editions.export, name="edition_export"),
]
