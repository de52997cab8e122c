"""Channels, quiet hours, blocks and floods."""

from datetime import UTC, datetime, time

import pytest
import time_machine

from portal.accounts.models import User
from portal.notifications.models import Preferences
from portal.notifications.services import preferences
from portal.notifications.services.routing import MOST_FROM_ONE_SENDER
from portal.social.models import Block
from tests.portal.notifications.news import MINOR, PAIRING, RESULT, WARNING, WAVE, listed, tell

ROUTE = "/api/v1/me/notifications/"
PAGE = "/settings/notifications/"
NONE = {"site": False, "email": False, "push": False}


def subjects(mailed):
    return [email.subject.removeprefix("[Rosarium] ") for email in mailed]


@pytest.mark.parametrize("channel", ["site", "email", "push"])
def test_each_channel_is_chosen_for_each_topic(ann, api, client, phone_of, mailed, work, channel):
    phone = phone_of(ann)
    api(ann).patch(ROUTE, {"topics": {"results": NONE | {channel: True}}})
    tell(ann, "Result")
    tell(ann, "Pairing", PAIRING)
    work()
    site = [row["text"] for row in api(ann).get("/api/v1/me/notices/").json()["results"]]
    got = {"site": site, "email": subjects(mailed), "push": phone.texts}
    assert {name: sorted(texts) for name, texts in got.items()} == {
        name: ["Pairing", "Result"] if name == channel else ["Pairing"] for name in NONE
    }
    client.force_login(ann.user)
    assert client.get("/").context["unread_count"] == len(site)
    assert len(client.get("/notices/").context["notices"]) == len(site)


def test_minor_news_stays_on_the_site_and_so_do_messages_from_staff(
    ann, api, phone_of, mailed, work
):
    phone = phone_of(ann)
    assert api(ann).patch(ROUTE, {"topics": {"staff": NONE}}).json()["topics"]["staff"]["site"]
    tell(ann, "Minor", MINOR)
    tell(ann, "Warning", WARNING)
    work()
    assert (listed(ann), mailed, phone.texts) == (["Minor", "Warning"], [], [])


def test_the_email_settings_of_an_older_account_carry_over(person, api):
    client = api(person("old", notice_emails=False, turn_emails="daily"))
    for found in (client.get(ROUTE), client.patch(ROUTE, {"topics": {"clubs": {"push": False}}})):
        topics = found.json()["topics"]
        assert [topic for topic in topics if topics[topic]["email"]] == ["turns"]
        assert found.json()["daily_turn_email"]
    topics = client.patch(ROUTE, {"topics": {"results": {"email": True}}}).json()["topics"]
    assert [topic for topic in topics if topics[topic]["email"]] == ["turns", "results"]
    client.delete(ROUTE)
    assert client.get(ROUTE).json() == preferences.DEFAULTS


def test_bad_settings_are_refused(ann, api):
    for body in [
        {"topics": {"weather": NONE}},
        {"topics": {"turns": {"push": "perhaps"}}},
        {"quiet_from": "22:00"},
        {"quiet_from": "22:00", "quiet_until": "22:00"},
        {"quiet_from": "25:00", "quiet_until": "07:00"},
    ]:
        assert api(ann).patch(ROUTE, body).status_code == 400, body
    assert not Preferences.objects.exists()


def test_the_page_saves_choices_and_keeps_them_after_a_mistake(ann, api, client):
    client.force_login(ann.user)
    form = {"turns-push": "on", "quiet_from": "22:00"}
    refused = client.post(PAGE, form)
    assert "need a start and a different end" in refused.text
    assert not refused.context["form"]["results-push"].value()
    client.post(PAGE, form | {"quiet_until": "07:00"})
    saved = api(ann).get(ROUTE).json()
    assert (saved["topics"]["turns"], saved["topics"]["results"]) == (NONE | {"push": True}, NONE)
    assert saved["quiet_until"] == "07:00:00"


def test_email_and_push_wait_for_the_end_of_quiet_hours(ann, api, phone_of, mailed, later):
    phone = phone_of(ann)
    User.objects.update(time_zone="Asia/Tokyo")  # It is 21:00 there.
    api(ann).patch(ROUTE, {"quiet_from": "20:00", "quiet_until": "07:00"})
    tell(ann, "News")
    later()
    later(hours=9, minutes=59)
    assert (listed(ann), mailed, phone.texts) == (["News"], [], [])
    later(minutes=1)
    assert (subjects(mailed), phone.texts) == (["News"], ["News"])


def test_ending_quiet_hours_releases_what_was_held(ann, api, phone_of, mailed, later):
    phone = phone_of(ann)
    api(ann).patch(ROUTE, {"quiet_from": "11:00", "quiet_until": "18:00"})
    tell(ann, "News")
    later()
    api(ann).patch(ROUTE, {"quiet_from": None, "quiet_until": None})
    later()
    assert (subjects(mailed), phone.texts) == (["News"], ["News"])


@pytest.mark.parametrize(
    ("now", "end"),
    [
        ("2030-01-15 21:59", None),
        ("2030-01-15 22:00", "2030-01-16 01:30"),
        ("2030-01-16 01:30", None),
        ("2030-10-27 00:10", "2030-10-27 00:30"),  # 01:10, before the clocks go back.
        ("2030-10-27 01:10", "2030-10-27 01:30"),  # 01:10 again.
    ],
)
def test_when_quiet_hours_end(now, end):
    def utc(text):
        return text and datetime.fromisoformat(text).replace(tzinfo=UTC)

    quiet = Preferences(
        user=User(time_zone="Europe/London"), quiet_from=time(22), quiet_until=time(1, 30)
    )
    with time_machine.travel(utc(now), tick=False):
        assert quiet.end_of_quiet() == utc(end)


def test_a_block_stops_social_notices_alone(ann, bo, cy):
    Block.objects.create(blocker=ann, blocked=bo)
    WAVE.send([ann, cy], "/", actor=bo, text="Wave")
    RESULT.send([ann, cy], "/", actor=bo, text="Result")
    assert (listed(ann), listed(cy)) == (["Result"], ["Wave", "Result"])


def test_one_sender_cannot_flood_a_reader(ann, bo, cy, phone_of, mailed, later):
    phone = phone_of(ann)
    tell(ann, "Earlier", PAIRING, actor=bo)
    for number in range(25):
        later()
        tell(ann, f"Wave {number}", WAVE, actor=bo)
    kept = listed(ann)
    assert (len(kept), kept[0], kept[-1]) == (MOST_FROM_ONE_SENDER, "Earlier", "Wave 24")
    tell(ann, "From cy", WAVE, actor=cy)
    tell(ann, "Warning", WARNING, actor=bo)
    later()
    later(days=1)
    tell(ann, "Next day", WAVE, actor=bo)
    later()
    for texts in (phone.texts, subjects(mailed)):
        assert sorted(texts[MOST_FROM_ONE_SENDER:]) == ["From cy", "Next day", "Warning"]


def test_news_with_no_actor_cannot_be_repeated_without_end(ann, phone_of, later):
    phone = phone_of(ann)
    for number in range(MOST_FROM_ONE_SENDER + 2):
        tell(ann, f"Corrected {number}", path="/game/1/")
        later()
    tell(ann, "Another game", path="/game/2/")
    later()
    assert listed(ann)[MOST_FROM_ONE_SENDER - 1 :] == ["Corrected 11", "Another game"]
    assert phone.texts[MOST_FROM_ONE_SENDER - 1 :] == ["Corrected 9", "Another game"]


def test_many_readers_take_no_more_queries_than_one(ann, person, django_assert_max_num_queries):
    readers = [person(f"reader{number}") for number in range(12)]
    with django_assert_max_num_queries(8):
        WAVE.send(readers, "/", actor=ann, text="Wave")
