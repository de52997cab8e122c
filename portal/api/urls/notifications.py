"""Routes for push subscriptions and notification settings."""

from django.urls import path

from portal.api.views import notifications

urlpatterns = [
    path("me/notifications/", notifications.NotificationSettings.as_view()),
    path("me/push/", notifications.PushSubscriptions.as_view()),
    path("me/push/key/", notifications.push_key),
    path("me/push/<slug:public_id>/", notifications.end_subscription),
]
