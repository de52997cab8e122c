from typing import Any

from django.dispatch import receiver

from portal.hosting.signals import site_starting
from portal.houseclub.services import found_on_a_new_site


@receiver(site_starting)
def found_the_club(**kwargs: Any) -> None:
    found_on_a_new_site()
