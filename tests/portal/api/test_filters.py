"""The filters of the lists about club life and about one's own things."""

from django.utils import timezone

from portal.clubhouse.services.announcements import announce
from portal.clubs.services import founding, membership
from portal.matches.services import notes
from portal.nights.services import answers, attendance, feeds
from tests.portal.nights.club_life import plan, record
from tests.portal.playing import start
from tests.portal.review.reviewing import finished, puzzle_in


def check_filters(client, cases):
    """Each case is a route, a filter, a value that keeps one row and a value that keeps none."""
    for route, name, kept, dropped in cases:
        for value, count in ((kept, 1), (dropped, 0)):
            rows = client.get(f"/api/v1/{route}/", {name: value}).json()["results"]
            assert len(rows) == count, (route, value)


def test_a_clubs_lists_can_be_filtered(api, ann, bo, cy):
    club = founding.found_club(ann, name="Roses", open=True)
    for player in (bo, cy):
        membership.join_club(club, player)
    series = plan(club, name="Thursdays", starts_at=timezone.now(), best_of=1)
    night = series.nights.first()
    answers.answer(night, bo, "yes", bo)
    attendance.mark(night, ann, [ann, bo, cy])
    record(club, ann, ann=2, bo=1)
    announce(club, ann, "Hello")
    feeds.feed_for(ann, club)
    at, of = f"nights/{night.public_id}", f"clubs/{club.slug}"
    cases = [
        ("calendars", "club", club.slug, "thorns"),
        (f"{of}/activity", "player", "bo", "di"),
        (f"{of}/announcements", "author", "ann", "bo"),
        (f"{of}/series", "name", "thurs", "fri"),
        (f"{at}/answers", "reply", "yes", "no"),
        (f"{at}/tables", "round", 1, 2),
        (f"{at}/standings", "player", "bo", "di"),
        (f"series/{series.public_id}/standings", "player", "bo", "di"),
    ]
    check_filters(api(ann), cases)
    record(club, bo, bo=2, cy=1)
    check_filters(api(cy), [(f"{of}/owed", "task", "confirm", "play")])
    attendance.mark(night, ann, [cy], left=True)
    for query, count in (("", 3), ("left=true", 1), ("left=false", 2)):
        assert len(api(ann).get(f"/api/v1/{at}/attendance/?{query}").json()["results"]) == count


def test_ones_own_lists_can_be_filtered(api, ann, bo):
    notes.write_note(start(ann, bo), ann, "Save the bees")
    ann.reviews.add(puzzle_in(finished(ann, bo)).seat_review.review)
    ann.user.push_subscriptions.create(name="Firefox on Linux")
    cases = [
        ("me/notes", "game", "pollinators", "rosalie"),
        ("me/push", "name", "firefox", "safari"),
        ("me/reviews", "status", "ready", "pending"),
        ("puzzles", "game", "pollinators", "rosalie"),
    ]
    check_filters(api(ann), cases)
