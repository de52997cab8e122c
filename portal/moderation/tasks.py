from portal.core.tasks.periodic import periodic
from portal.moderation.services import sanctions


@periodic(every=60)
def end_served_suspensions() -> None:
    sanctions.end_served_suspensions()
