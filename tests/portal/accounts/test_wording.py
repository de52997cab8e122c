from datetime import UTC, datetime

import pytest

from portal.accounts.models import Notice, Player
from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.notifications.wording import UNKNOWN, Wording, render_phrase, render_sentences
from portal.accounts.services.merging import merge_players

SAID = NoticeKind("test.said", "{actor} says: {what}")
PLACED = Wording("test.placed", "{place:ordinal} {player} after {games:game/games}")


def guest(name):
    return Player.objects.create_unregistered(Player.Kind.GUEST, name)


def test_a_notice_names_players_as_they_are_now(ann, bo):
    first, second = guest("Di"), guest("Dee")
    result = [PLACED(place=1, player=first, games=1), PLACED(place=2, player=ann, games=3)]
    SAID.send([ann, ann, first], "/", actor=first, what=result)
    assert str(ann.user.notices.get()) == "Di says: 1st Di after 1 game, 2nd ann after 3 games"
    merge_players(first, second)
    merge_players(second, bo)
    assert str(ann.user.notices.get()) == "bo says: 1st bo after 1 game, 2nd ann after 3 games"


@pytest.mark.parametrize(
    ("zone", "shown"),
    [("Asia/Tokyo", "Tue 02 Mar, 03:00 JST"), ("Mars/Olympus", "Mon 01 Mar, 18:00 UTC")],
)
def test_a_time_is_read_in_the_readers_zone(ann, bo, zone, shown):
    SAID.send([ann], "/", actor=bo, what=datetime(2027, 3, 1, 18, tzinfo=UTC))
    ann.user.time_zone = zone
    assert str(ann.user.notices.get()) == f"bo says: {shown}"


def test_users_text_stays_text(ann, bo, client):
    SAID.send([ann], "/", actor=bo, what="<b>{actor} {0} %s")
    client.force_login(ann.user)
    assert "bo says: &lt;b&gt;{actor} {0} %s" in client.get("/notices/").text
    [row] = client.get("/api/v1/me/notices/").json()["results"]
    assert (row["kind"], row["text"]) == ("test.said", "bo says: <b>{actor} {0} %s")


def test_old_rows_keep_their_text_and_unknown_kinds_are_survived(ann):
    rows = [Notice(text="As {it} was."), Notice(kind="gone"), Notice(kind="test.said")]
    assert render_sentences(rows) == ["As {it} was.", UNKNOWN, UNKNOWN]


def test_many_notices_are_worded_with_one_query(ann, bo, django_assert_num_queries):
    for number in range(5):
        SAID.send([ann], "/", actor=bo, what=guest(f"Guest {number}"))
    rows = list(ann.user.notices.all())
    with django_assert_num_queries(1):
        assert render_sentences(rows)[0] == "bo says: Guest 4"


def test_a_phrase_is_worded_without_being_stored(ann):
    assert render_phrase(PLACED(place=3, player=ann, games=0)) == "3rd ann after 0 games"


def test_mistakes_in_declaring_or_sending_are_caught(ann):
    with pytest.raises(TypeError, match="needs a value for what"):
        SAID.send([ann], "/")
    with pytest.raises(ValueError, match="Two wordings"):
        Wording("test.said", "Again")
