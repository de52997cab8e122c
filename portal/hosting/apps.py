from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class HostingConfig(AppConfig):
    name = "portal.hosting"

    def ready(self) -> None:
        """Load each app's signal receivers, and its tasks with their share of the sweep."""
        autodiscover_modules("receivers", "tasks")
