"""Celery tasks that send emails and push messages, and the periodic jobs that queue them."""

from portal.celery import app
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.core.tasks.periodic import periodic
from portal.notifications.services import emails, pushes


@app.task(name="portal.accounts.tasks.email_notice")
def email_notice(pk: int) -> None:
    emails.email_notice(pk)


@app.task(name="portal.matches.tasks.email_turns")
def email_turns(user_id: int) -> None:
    emails.email_turns(user_id)


@app.task
def push_to(subscription_id: int) -> None:
    while pushes.send_next(subscription_id):
        pass


@app.task
def push_due() -> None:
    """Queue a task for each browser, which a request that told many people has no time for."""
    find_due_pushes()


@periodic(every=10)
def find_due_emails() -> None:
    for pk in emails.claim_due_notices():
        enqueue_on_commit(email_notice, pk)
    for pk in emails.users_due_a_turn_email().values_list("pk", flat=True):
        enqueue_on_commit(email_turns, pk)


@periodic(every=0)
def find_due_pushes() -> None:
    for pk in pushes.due_subscriptions():
        enqueue_on_commit(push_to, pk)
