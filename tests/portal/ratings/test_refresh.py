import io
import json
import random
from datetime import timedelta
from itertools import permutations

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games import get_game
from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.ratings.models import Rating, RatingChange, RatingList, StaleMark
from portal.ratings.queries.standings import Standing, ranked
from portal.ratings.services import refresh, refresh_step
from portal.records.editions import default_edition
from portal.records.models import Record
from portal.records.services import correct_record, delete_records, void_records
from tests.portal.playing import record
from tests.portal.racing import together


def listed(**which):
    ratings = Rating.objects.listed("pollinators", **which)
    return {each.player.name: (pytest.approx(each.value), each.games) for each in ratings}


def everything():
    ratings = Rating.objects.values_list("list", "player", "value", "games", "peak", "last_played")
    history = RatingChange.objects.values_list("list", "record", "seat", "before", "after")
    return sorted(ratings), sorted(history)


def test_a_game_is_rated_once_however_often_the_task_runs(ann, bo, work):
    record(ann, bo)
    work()
    refresh(RatingList.objects.get().pk)
    work()
    assert listed() == {"ann": (1530, 1), "bo": (1470, 1)}


def test_each_game_counts_on_the_right_lists(ann, bo, work):
    club = Club.objects.create(slug="roses", name="Roses")
    record(ann, bo, rated=False)
    record(ann)
    record(ann, Player.objects.bot("easy"))
    record(bo, ann, club=club, source=Record.Source.TABLE)
    work()
    assert listed() == {}
    assert listed(practice=True) == {"ann": (1530, 1), "bot:easy": (1470, 1)}
    assert listed(club=club) == {"bo": (1530, 1), "ann": (1470, 1)}
    record(ann, bo, club=club, day=1)
    work()
    assert (listed()["ann"][1], listed(club=club)["ann"][1]) == (1, 2)


def test_an_edition_that_is_not_rated_moves_no_site_rating(ann, bo, work):
    edition = default_edition(get_game("pollinators"))
    edition.rated = False
    record(ann, bo, edition=edition)
    work()
    assert listed() == {}


def test_a_bot_in_two_seats_is_rated_in_each(ann, work):
    bot = Player.objects.bot("easy")
    record(bot, bot, ann)
    work()
    assert listed(practice=True) == {"bot:easy": (1530, 1), "ann": (1470, 1)}
    assert [change.after for change in RatingChange.objects.order_by("seat")] == [1530, 1500, 1470]


def test_a_substitute_is_left_out(ann, bo, cy, work):
    game = record(ann, bo, cy)
    game.placings.filter(player=ann).update(substitute=True)
    work()
    assert listed() == {"bo": (1530, 1), "cy": (1470, 1)}


def test_a_late_record_takes_its_place_in_the_order_of_play(ann, bo, work):
    record(ann, bo, day=2)
    work()
    record(bo, ann, day=1)
    work()
    assert listed()["ann"] == (1470 + 60 * (1 - 1 / (1 + 10 ** (60 / 400))), 2)


def test_late_corrected_voided_and_deleted_records_leave_what_a_rebuild_would(person, work):
    rng = random.Random(5)
    players = [person(f"p{number}") for number in range(6)]
    games = []
    for _ in range(60):
        games.append(record(*rng.sample(players, rng.randint(2, 4)), day=rng.randrange(12)))
        other = rng.choice(games)
        match rng.randrange(10):
            case 0:
                void_records([other], "A test")
            case 1:
                games.remove(other)
                delete_records([other])
            case 2:
                placings = list(other.placings.all())
                placings[-1].place = 1
                correct_record(other, placings)
        if rng.random() < 0.6:
            work(sweep=False)
    work(sweep=False)
    step_by_step = everything()
    call_command("rebuild", stdout=io.StringIO())
    assert everything() == step_by_step
    assert not StaleMark.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_two_games_of_one_player_that_end_together_both_count(ann, bo, cy):
    default_edition(get_game("pollinators"))
    together(lambda: record(ann, bo), lambda: record(ann, cy))
    assert listed()["ann"] == (1530 + 60 * (1 - 1 / (1 + 10 ** (-30 / 400))), 2)


def test_the_command_prints_a_list_that_no_worker_has_reached(ann, bo):
    record(ann, bo)
    call_command("ratings", "pollinators", "--json", stdout=(out := io.StringIO()))
    assert json.loads(out.getvalue())[0] == {"player": "ann", "rating": 1530, "games": 1}
    with pytest.raises(CommandError, match="no game called 'chess'"):
        call_command("ratings", "chess")
    with pytest.raises(CommandError, match="no club 'lost'"):
        call_command("ratings", "pollinators", "--club", "lost")


def test_a_list_comes_out_the_same_in_short_steps(ann, bo, cy, work, monkeypatch):
    def history():
        changes = RatingChange.objects.order_by("played_at", "record", "seat")
        ratings = Rating.objects.order_by("player").values_list("value", "games", "peak")
        return list(changes.values_list("record", "player", "after")), list(ratings)

    for day, pair in enumerate(permutations([ann, bo, cy], 2)):
        record(*pair, day=day // 4 + 1)
    with monkeypatch.context() as small:
        small.setattr("portal.ratings.services.GAMES_PER_STEP", 2)
        small.setattr("portal.ratings.services.CHANGES_PER_STEP", 3)
        pk = RatingList.objects.get().pk
        assert refresh_step(pk)
        record(bo, cy, day=9)  # After the point that the steps have reached.
        assert refresh_step(pk)
        record(cy, ann, day=0)  # Before it.
        work()
    stepped = history()
    assert len(stepped[0]) == 16
    call_command("rebuild", "--json")
    assert history() == stepped


def test_a_deleted_account_has_no_place_on_a_list(ann, bo, work):
    record(ann, bo)
    work()
    Player.objects.filter(pk=ann.pk).update(kind=Player.Kind.FORMER, user=None)
    [only] = Rating.objects.listed("pollinators")
    assert (only.player, only.value, Standing(only, None).rank) == (bo, 1470, 1)
    assert Standing(ann.ratings.get(), None).rank is None


def test_a_game_dated_in_the_future_makes_nobody_idle(ann, bo, cy, work):
    record(ann, bo, played_at=timezone.now())
    record(ann, cy, played_at=timezone.now() + timedelta(days=9000))
    work()
    assert len(ranked(Rating.objects.listed("pollinators"), idle=False)) == 3
