from django.urls import path

from portal.usersettings.views import account, preferences

urlpatterns = [
    path("notices/", preferences.notices, name="notices"),
    path("settings/", preferences.preferences, name="settings"),
    path("settings/holiday/", preferences.holiday, name="holiday"),
    path("settings/unmute/<str:name>/", preferences.unmute, name="unmute"),
    path("settings/tokens/", account.tokens, name="tokens"),
    path("settings/tokens/<slug:public_id>/revoke/", account.revoke_token, name="token_revoke"),
    path("settings/bot/", account.mark_as_bot, name="mark_as_bot"),
    path("settings/data/", account.your_data, name="your_data"),
    path("settings/data.json", account.download_data, name="download_data"),
]
