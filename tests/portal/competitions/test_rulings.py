"""An organiser's rulings: what they count for, what is refused, and taking them back."""

from datetime import timedelta

import pytest

from portal.competitions.services import entries, moderation, rulings
from portal.competitions.services.claims import Claim
from portal.competitions.services.reports import confirm, report
from portal.core.exceptions import Conflict
from portal.matches.models import Match
from portal.matches.services.leaving import resign
from portal.ratings.models import Rating
from portal.records.models import Record
from tests.portal.competitions.playing import (
    everyone_moves,
    in_play,
    log,
    names,
    notices,
    order,
    play_round,
    play_to_the_end,
    player,
    points,
    rated,
    rule,
)
from tests.portal.playing import play_out, reread

HOUR = timedelta(hours=1)


@pytest.fixture
def organiser(client, olive):
    client.force_login(olive.user)
    return client


def form_of(page):
    """What a browser would send from the form as it is shown."""
    return {
        field.name: field.value()
        for field in page.context["form"]
        if field.value() is not None and field.value() is not False
    }


def result_of(game):
    return [
        (side.place, side.score) for side in game.competition.fixtures.get(pk=game.pk).sides.all()
    ]


def site_list():
    return list(Rating.objects.listed("pollinators").values_list("player", "value", "games"))


def test_an_organiser_cannot_farm_the_site_list(make, club, work):
    play_to_the_end(make("swiss", 2, seats=2, round_count=5))
    work()
    assert (Record.objects.count(), rated(club), rated()) == (5, ["p1", "p2"], [])


def test_rulings_on_a_played_game_never_change_the_site_list(make, olive, club, work):
    cup = make("swiss", 2, seats=2, round_count=1)
    [game] = in_play(cup)
    record = play_out(game.match, work)
    played, listed, as_rated = result_of(game), site_list(), rated()
    assert (len(listed), sorted(place for place, _ in played)) == (2, [1, 2])

    rule(game, *(3 - place for place, _ in played))
    work()
    assert (site_list(), rated(club)) == (listed, as_rated[::-1])
    rulings.void(game, olive)
    work()
    assert (site_list(), rated(club)) == (listed, [])
    rulings.restore(game, olive)
    work()
    assert (site_list(), rated(club)) == (listed, as_rated[::-1])
    rule(game, None, None)
    work()
    assert (site_list(), rated(club), set(points(cup).values())) == (listed, [], {0})
    rule(game, 1, 1)
    rulings.restore(game, olive)
    work()
    assert (site_list(), rated(club), result_of(game)) == (listed, as_rated, played)
    record.refresh_from_db()
    assert (record.source, Record.objects.count()) == (Record.Source.ONLINE, 1)


@pytest.mark.parametrize(("actor", "on_the_site"), [("olive", []), ("p1", ["p2", "p1"])])
def test_a_withdrawal_costs_site_points_only_if_it_is_ones_own(make, work, actor, on_the_site):
    cup = make("swiss", 2, seats=2, round_count=1)
    everyone_moves(in_play(cup)[0].match)
    entries.withdraw(cup, player(actor), player("p1"))
    work()
    assert (points(cup)["p2"], rated()) == (1, on_the_site)


@pytest.mark.parametrize(("choice", "places"), [("scores", [3, 2, 4, 1]), ("places", [2, 1, 3, 4])])
def test_places_that_contradict_the_scores_need_a_choice(make, olive, organiser, choice, places):
    [game] = in_play(make("swiss", guests=4, round_count=1))
    seats = [Claim(2, 18), Claim(1, 18), Claim(3, 9), Claim(4, 4)]
    rulings.set_result(game, olive, seats=seats)
    address = f"{game.get_absolute_url()}organise/result/"
    page = organiser.get(address)
    assert "Rank by the scores" not in page.text

    page = organiser.post(address, form_of(page) | {"score_3": 40})
    assert "40 is not placed above 18" in page.text
    assert "Rank by the scores" in page.text
    assert result_of(game)[3] == (4, 4)

    assert organiser.post(address, form_of(page) | {"rank_by": choice}).status_code == 302
    assert result_of(game) == list(zip(places, [18, 18, 9, 40], strict=True))


@pytest.mark.parametrize(
    ("action", "typed"), [("result", {"score_0": 1, "score_1": 2}), ("void", {})]
)
def test_a_stale_form_is_refused_and_shows_what_changed(make, organiser, action, typed):
    [game] = in_play(make("swiss", 2, seats=2, round_count=1, over_the_table=True))
    address = f"{game.get_absolute_url()}organise/{action}/"
    stale = form_of(organiser.get(address)) | typed | {"reason": "As I was told"}
    report(game, player("p1"), seats=[Claim(score=30), Claim(score=20)])
    confirm(game, player("p2"), revision=1)

    page = organiser.post(address, stale)
    assert "It is settled as: 1st p1 (30), 2nd p2 (20)." in page.text
    assert "As I was told" in page.text
    assert result_of(game) == [(1, 30), (2, 20)]

    assert organiser.post(address, form_of(page)).status_code == 302
    assert result_of(game) == ([(2, 1), (1, 2)] if typed else [(None, None)] * 2)


def test_the_same_ruling_sent_twice_is_made_once(make, olive):
    cup = make("swiss", guests=2, seats=2, round_count=1)
    [game] = in_play(cup)
    for _ in range(2):
        rulings.set_result(game, olive, seats=[Claim(1), Claim(2)], version=game.version)
    assert cup.log.filter(fixture=game).count() == 1


@pytest.mark.parametrize("over_the_table", [False, True])
@pytest.mark.parametrize(("seats", "earned"), [(2, [0, 1]), (3, [0, 7.5, 7.5])])
def test_ticking_forfeit_alone_is_a_result(make, organiser, over_the_table, seats, earned):
    cup = make("swiss", seats, seats=seats, round_count=1, over_the_table=over_the_table)
    organiser.post(f"{in_play(cup)[0].get_absolute_url()}organise/result/", {"forfeit_0": "on"})
    assert [points(cup)[f"p{n + 1}"] for n in range(seats)] == earned


def test_a_voided_result_is_restored_with_its_record(make, olive, club, work):
    cup = make("swiss", 2, seats=2, round_count=1, over_the_table=True)
    [game] = in_play(cup)
    rulings.set_result(game, olive, seats=[Claim(score=3), Claim(score=8)])
    rulings.void(game, olive)
    work()
    rulings.restore(game, olive)
    work()
    assert (result_of(game), rated(club)) == ([(2, 3), (1, 8)], ["p2", "p1"])
    assert Record.objects.count() == 1
    with pytest.raises(Conflict, match="no earlier result"):
        rulings.restore(game, olive)


@pytest.mark.parametrize("over_the_table", [False, True])
@pytest.mark.parametrize("ruling", ["void", "forfeit"])
def test_a_game_ended_by_a_ruling_can_be_played_again(
    make, olive, club, work, over_the_table, ruling
):
    cup = make("swiss", 4, seats=2, over_the_table=over_the_table)
    game = in_play(cup)[0]
    rulings.void(game, olive) if ruling == "void" else rule(game, None, 1)
    rulings.replay(game, olive)
    work()
    again = in_play(cup)[0]
    assert (again, len(again.seated()), rated(club)) == (game, 2, [])
    assert set(points(cup).values()) == {0}
    assert Match.objects.under_way().count() == (0 if over_the_table else 2)
    assert notices("p1")[-1] == "Cup: Round 1, table 1 is to be played again."


def test_a_voiding_that_ended_the_competition_is_taken_back(make, olive):
    cup = make("knockout", guests=2, seats=2)
    [final] = in_play(cup)
    rulings.void(final, olive)
    rulings.replay(final, olive)
    assert in_play(cup) == [final]
    rule(final, 2, 1)
    assert (order(cup), cup.status) == (["g2", "g1"], "finished")


def test_a_knockout_waits_for_a_game_that_is_played_again(make, olive):
    cup = make("knockout", guests=8, seats=2)
    first = in_play(cup)[0]
    play_round(cup)
    rulings.replay(first, olive)
    assert in_play(cup) == [first]
    rule(first, 2, 1)
    assert "g8" in names(in_play(cup)[0])

    rule(in_play(cup)[0])
    with pytest.raises(Conflict, match="a round that depends on it"):
        rulings.replay(first, olive)


@pytest.mark.parametrize("over_the_table", [False, True])
@pytest.mark.parametrize("seats", [2, 3])
def test_a_withdrawal_that_is_taken_back_gives_back_the_game(
    make, olive, work, over_the_table, seats
):
    cup = make("swiss", 2 * seats, seats=seats, over_the_table=over_the_table)
    entries.withdraw(cup, olive, player("p1"))
    entries.add_entrant(cup, olive, player="p1")
    work()
    [game] = [each for each in in_play(cup) if each.side_of(player("p1"))]
    assert set(points(cup).values()) == {0}
    assert over_the_table or not any(seat.left_at for seat in reread(game.match).seats)


def test_coming_back_does_not_undo_a_resignation(make, olive):
    cup = make("swiss", 3, seats=3)
    [game] = in_play(cup)
    resign(game.match_id, player("p1"))
    entries.withdraw(cup, olive, player("p1"))
    entries.add_entrant(cup, olive, player="p1")
    assert reread(game.match).find_seat(player("p1")).left_at


@pytest.mark.parametrize("over_the_table", [False, True])
def test_an_entrant_takes_their_seat_back_from_a_substitute(
    make, olive, organiser, club, work, over_the_table
):
    cup = make("swiss", 2, seats=2, round_count=1, over_the_table=over_the_table)
    [game] = in_play(cup)
    for name in ("olive", "p1"):
        organiser.post(
            f"{game.get_absolute_url()}organise/substitute/", {"seat": 0, "player": name}
        )
    assert log(cup)[-1] == "Gave p1 their seat in Round 1, table 1 back."
    rule(game, 1, 2)
    work()
    assert rated(club) == ["p1", "p2"]


def test_extra_time_is_taken_back_but_never_without_warning(make, olive, clock):
    cup = make("swiss", guests=4, seats=2, round_length=5 * HOUR)
    first, second = in_play(cup)
    moderation.extend(cup, olive, by=100 * HOUR)
    moderation.retract_extension(first, olive)
    assert in_play(cup)[0].deadline == first.deadline
    with pytest.raises(Conflict, match="no extra time"):
        moderation.retract_extension(first, olive)

    rule(first)
    clock.shift(10 * HOUR)
    moderation.retract_extension(cup, olive)
    assert in_play(cup)[0].deadline == second.deadline + 6 * HOUR


def test_an_exchange_of_seats_is_undone_by_another(make, olive):
    cup = make("swiss", 4, seats=2)
    before = [names(game) for game in in_play(cup)]
    for _ in range(2):
        moderation.swap(cup, olive, first="p1", second="p2")
    assert [names(game) for game in in_play(cup)] == before
