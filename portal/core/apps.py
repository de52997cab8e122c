from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class CoreConfig(AppConfig):
    name = "portal.core"

    def ready(self) -> None:
        """Import every app's `receivers` and `tasks`, which register themselves on import."""
        autodiscover_modules("receivers", "tasks")
