from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class AccountsConfig(AppConfig):
    name = "portal.accounts"

    def ready(self) -> None:
        """Load the kinds of notice that each app declares in its `notices.py`."""
        autodiscover_modules("notices")
