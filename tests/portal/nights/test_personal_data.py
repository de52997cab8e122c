"""Club life is in a person's data download, and their answers go when their account does."""

import json

from portal.nights.models import Answer, Attendance, Feed
from portal.nights.services import answers, attendance, feeds
from portal.usersettings.queries import personal_data
from portal.usersettings.services import delete_account
from tests.portal.nights.club_life import plan, record


def test_it_is_downloaded_and_then_forgotten(clock, club, olive, members):
    ann, bo = members("ann bo")
    night = plan(club, capacity=1).nights.get()
    for player in (ann, bo):
        answers.answer(night, player, "yes")
    clock.move_to(night.starts_at)
    attendance.mark(night, olive, [ann])
    game, feed = record(club, ann, ann=7, bo=3), feeds.feed_for(ann)

    data = personal_data(ann.user)
    assert [(each["name"], each["reply"]) for each in data["night_answers"]] == [
        ("Thursdays", "yes")
    ]
    assert [each["night"] for each in data["nights_attended"]] == [night.public_id]
    assert [(each["id"], each["score"]) for each in data["cardboard_games"]] == [
        (game.public_id, 7)
    ]
    assert len(data["cardboard_reports"]) == len(data["calendar_feeds"]) == 1
    assert feed.secret not in json.dumps(data, default=str)

    delete_account(ann.user)
    assert list(Answer.objects.values_list("player", "waiting")) == [(bo.pk, False)]
    assert not Attendance.objects.exists()
    assert not Feed.objects.exists()
