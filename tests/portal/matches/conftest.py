from datetime import timedelta

import pytest
import time_machine
from django.db.models import F
from django.utils import timezone

from portal.matches.models import Uptime
from portal.matches.site_time import record_uptime


@pytest.fixture
def wait(db):
    """Lets time pass, which otherwise stands still. The site is up unless told otherwise."""
    with time_machine.travel(timezone.now(), tick=False) as clock:
        record_uptime()

        def let_pass(site_is_up=True, **span):
            clock.shift(timedelta(**span))
            if site_is_up:
                seconds = F("seconds") + timedelta(**span).total_seconds()
                Uptime.objects.update(seconds=seconds, noted_at=timezone.now())

        yield let_pass
