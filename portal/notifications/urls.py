from django.urls import path

from portal.notifications.views import app, preferences

urlpatterns = [
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("service-worker.js", app.service_worker, name="service_worker"),
    path("offline/", app.offline, name="offline"),
    path(
        "settings/notifications/", preferences.notification_settings, name="notification_settings"
    ),
    path(
        "settings/devices/<slug:public_id>/remove/", preferences.remove_device, name="remove_device"
    ),
    path("settings/devices/<slug:public_id>/test/", preferences.try_device, name="try_device"),
]
