"""Tables that a reading by headings alone gets wrong. Each is read rightly, or asked about."""

import json

import pytest

from tests.portal.imports.samples import read, sample

EXPECTED = json.loads(sample("misread/expected.json"))
TWO = "Ann 1 212, Bo 2 190 / Ann 2 175, Bo 1 204"
PAIRS = "Ann 1 212, Bo 2 190 / Cy 2 175, Di 1 204"
RIVALS = "Ann 1 212, Bo 2 190 / Ann 2 175, Cy 1 204"
LISTS = "Ann 1, Bo 2, Cy 2 / Ann 2, Bo 2, Cy 1"
TIE = "Ann 2 205, Bo 1 205, Cy 3 170"
ROUND = "Ann 1, Bo 2 / Ann 2, Cy 1 / Bo 1, Cy 2"


def table(text):
    """Rows are parted by " / ", and D1 to D3 stand for three dates."""
    for number, day in enumerate(["2026-03-14", "2026-03-21", "2026-03-28"], 1):
        text = text.replace(f"D{number}", day)
    return text.replace(" / ", "\n")


def told(reading):
    assert reading.is_valid, (reading.faults, reading.questions)
    return " / ".join(
        ", ".join(
            sorted(
                f"{s.player} {s.place}{'' if s.score is None else f' {s.score}'}"
                for s in game.seats
            )
        )
        for game in reading.games
    )


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize("with_options", [True, False])
def test_each_sample_gives_its_games(name, with_options):
    options = EXPECTED[name]["options"][1::2] if with_options else []
    reading = read(sample(f"misread/{name}"), columns=dict(each.split("=") for each in options))
    games = [[[s.player, s.score, s.place] for s in game.seats] for game in reading.games]
    assert games == EXPECTED[name]["games"]


READ = {
    "a player who is a formula": [
        ("Datum;Ann;Bo;Vorsprung / D1;212;190;22 / D2;175;204;29", TWO),
        ("Date,Ecart,Ann,Bo / D1,22,212,190 / D2,-29,175,204", TWO),
        ("Date,Insgesamt,Ann,Bo / D1,402,212,190 / D2,379,175,204", TWO),
        ("Date,Ann,Bo,Combined,Gap / D1,212,190,402,22 / D2,175,204,379,29", TWO),
        ("Date,VP Ann,VP Bo,Turns / D1,212,190,14 / D2,175,204,15", TWO),
        ("Date,Ann pts,Bo pts,Best / D1,212,190,212 / D2,175,204,204", TWO),
        ("Date,Ann,Bo,Ann Elo,Bo Elo / D1,212,190,1510,1490 / D2,175,204,1499,1501", TWO),
        ("Date,Ann,Bo,Ann total,Bo total / D1,212,190,212,190 / D2,175,204,387,394", TWO),
        ("Date,Ann score,Bo score,Diff / D1,212,190,22", "Ann 1 212, Bo 2 190"),
        (
            "Date,Ann,Bo,Cy,Lead / D1,212,190,,22 / D2,,175,204,29",
            "Ann 1 212, Bo 2 190 / Bo 2 175, Cy 1 204",
        ),
        ("Date,Ann,Bo,Difference / D1,30,20,10", "Ann 1 30, Bo 2 20"),
        ("Date,Ann score,Bo score,High score / D1,212,190,212 / D2,175,204,204", TWO),
        ("Date,Ann,Bo,Cy / D1,30,20,10", "Ann 1 30, Bo 2 20, Cy 3 10"),
    ],
    "a name that is a list": [
        ("Datum;Sieger;Verlierer / D1;Ann;Bo, Cy / D2;Cy;Ann und Bo", LISTS),
        ("Date,Others,Winner / D1,Bo/Cy,Ann / D2,Ann/Bo,Cy", LISTS),
        ("Date,Winner,Loser 1,Loser 2 / D1,Ann,Bo,Cy / D2,Cy,Ann,Bo", LISTS),
        ("Date,Winner,Loser / D1,Ann,Bo & Cy / D2,Cy,Ann; Bo", LISTS),
        ('Date,Players,Winner / D1,"Ann, Bo, Cy",Ann / D2,"Ann, Bo, Cy",Cy', LISTS),
        ('Date,Wer,Winner / D1,"Ann, Bo, Cy",Ann / D2,"Ann, Bo, Cy",Cy', LISTS),
        ('Date,Winner,Losers / D1,Ann,"Bo, Cy"', "Ann 1, Bo 2, Cy 2"),
        (
            'Date,Winners,Losers / D1,Ann & Bo,Cy / D2,Cy,"Ann, Bo"',
            "Ann 1, Bo 1, Cy 3 / Ann 2, Bo 2, Cy 1",
        ),
        ('Date,Players,Scores / D1,"Ann, Bo","212, 190" / D2,"Ann, Bo","175, 204"', TWO),
        (
            "Date;Winner;Loser / D1;Lee, Ann;Kim, Bo / D2;Kim, Bo;Lee, Cy",
            "Kim, Bo 2, Lee, Ann 1 / Kim, Bo 1, Lee, Cy 2",
        ),
        ("Game;Date;Player;Place / 1;D1;Lee, Ann;1 / 1;D1;Bo;2", "Bo 2, Lee, Ann 1"),
    ],
    "a game listed from each side": [
        (
            "Date,Player,Foe,Score,Conceded / D1,Ann,Bo,212,190 / D1,Cy,Di,175,204 / "
            "D1,Bo,Ann,190,212 / D1,Di,Cy,204,175",
            PAIRS,
        ),
        (
            "Date,Round,Player,Score,Met / D1,1,Ann,212,Bo / D1,1,Bo,190,Ann / "
            "D1,1,Cy,175,Di / D1,1,Di,204,Cy",
            PAIRS,
        ),
        (
            "Id,Date,Name,Vs,For,Against / 1,D1,Ann,Bo,212,190 / 2,D1,Bo,Ann,190,212",
            "Ann 1 212, Bo 2 190",
        ),
        (
            "Date,Player 1,Score 1,Player 2,Score 2 / D1,Ann,212,Bo,190 / D1,Bo,190,Ann,212",
            "Ann 1 212, Bo 2 190",
        ),
        ("Date,Player,Opponent,Result / D1,Ann,Bo,W / D1,Bo,Ann,L", "Ann 1, Bo 2"),
        (
            "Date,Player,Opponent,Result / D1,Ann,Bo,W / D1,Ann,Bo,W / D1,Bo,Ann,L / D1,Bo,Ann,L",
            "Ann 1, Bo 2 / Ann 1, Bo 2",
        ),
        ("Date,Winner,Loser / D1,Ann,Bo / D1,Ann,Bo", "Ann 1, Bo 2 / Ann 1, Bo 2"),
    ],
    "an opponent or a side": [
        (
            "Datum;Spieler;Gegner;Punkte;Gegnerpunkte / D1;Ann;Bo;212;190 / D2;Ann;Cy;175;204",
            RIVALS,
        ),
        ("Date,Opp pts,Opp,Pts,Name / D1,190,Bo,212,Ann / D2,204,Cy,175,Ann", RIVALS),
        ("Date,Me,Them,My score,Their score / D1,Ann,Bo,212,190 / D2,Ann,Cy,175,204", RIVALS),
        ("Date,Player,Score,Soupeř,Soupeř body / D1,Ann,212,Bo,190 / D1,Ann,175,Cy,204", RIVALS),
        (
            "Date,White,Black,Black points,White points / D1,Ann,Bo,190,212 / D2,Ann,Cy,204,175",
            RIVALS,
        ),
        (
            "Date,Red player,Blue player,Score (blue),Score (red) / D1,Ann,Bo,190,212 / "
            "D2,Ann,Cy,204,175",
            RIVALS,
        ),
        ("date,a_name,b_name,b_vp,a_vp / D1,Ann,Bo,190,212 / D2,Ann,Cy,204,175", RIVALS),
        ("Date,Player 1,Player 2,1 Score,2 Score / D1,Ann,Bo,212,190 / D2,Ann,Cy,175,204", RIVALS),
        ("Date,Home,Away,Score / D1,Ann,Bo,212-190 / D2,Ann,Cy,175 : 204", RIVALS),
        ("Date,Player,Opponent,Result / D1,Ann,Bo,212-190 / D2,Ann,Cy,175-204", RIVALS),
        (
            "Date,First player,Second player,Score 1,Score 2 / D1,Ann,Bo,212,190 / "
            "D2,Ann,Cy,175,204",
            RIVALS,
        ),
        (
            "Date,Loser,Winner,Winning score,Losing score / D1,Bo,Ann,212,190 / D2,Ann,Cy,204,175",
            RIVALS,
        ),
        ("Date,White,Black,Result / D1,Ann,Bo,1-0 / D2,Ann,Cy,0-1 / D3,Bo,Cy,1-0", ROUND),
        ("Date,Place 1,Place 2 / D1,Ann,Bo / D2,Cy,Ann / D3,Bo,Cy", ROUND),
        (
            "Date,Home team,Away team,Home VP,Away VP / D1,Ann,Bo,212,190 / D2,Ann,Cy,175,204",
            RIVALS,
        ),
        ("Date,Opponent,Winner / D1,Bo,Ann / D2,Ann,Cy / D3,Cy,Bo", ROUND),
        ("Date,player1,player2,winner / D1,Ann,Bo,1 / D2,Ann,Cy,2 / D3,Bo,Cy,1", ROUND),
        ("Date,Home,Away,Winner / D1,Ann,Bo,Home / D2,Ann,Cy,Away / D3,Bo,Cy,home", ROUND),
    ],
    "a bye": [
        (
            "Datum;Spieler 1;Punkte 1;Spieler 2;Punkte 2 / D1;Ann;212;Bo;190 / D1;Freilos;;Cy;200",
            "Ann 1 212, Bo 2 190",
        ),
        ("Date,Table,Player,Place / D1,1,Ann,1 / D1,1,Bo,2 / D1,Bye,Cy,1", "Ann 1, Bo 2"),
        ("Date,Winner,Loser / D1,Ann,Bo / D1,Cy,(bye)", "Ann 1, Bo 2"),
        (
            "Game,Date,Player,Score / 1,D1,Ann,212 / 1,D1,Bo,190 / 2,D1,Cy,200 / 2,D1,-BYE-,0",
            "Ann 1 212, Bo 2 190",
        ),
        (
            "Date,P1,Score 1,P2,Score 2 / D1,Ann,212,Bo,190 / D1,Cy,200,volno,0 / "
            "D2,Bo,200,volno,0",
            "Ann 1 212, Bo 2 190",
        ),
        (
            "Date,P1,Score 1,P2,Score 2 / D1,Ann,212,Bye,190 / D2,Ann,175,Bye,204",
            TWO.replace("Bo", "Bye"),
        ),
    ],
    "a winner's flag or share": [
        (
            "game,date,player,score,Gewonnen? / 1,D1,Ann,205,nein / 1,D1,Bo,205,ja / "
            "1,D1,Cy,170,nein",
            TIE,
        ),
        (
            "game,date,player,score,won_game / 1,D1,Ann,205,FALSE / 1,D1,Bo,205,TRUE / "
            "1,D1,Cy,170,FALSE",
            TIE,
        ),
        ("game,date,player,score,W/L / 1,D1,Ann,205,L / 1,D1,Bo,205,W / 1,D1,Cy,170,L", TIE),
        (
            "game,date,player,score,result / 1,D1,Ann,205,Loss / 1,D1,Bo,205,Win / "
            "1,D1,Cy,170,Loss",
            TIE,
        ),
        ("game,date,player,score,winner / 1,D1,Ann,205, / 1,D1,Bo,205,tak / 1,D1,Cy,170,", TIE),
        ("game,date,player,score,started / 1,D1,Ann,190, / 1,D1,Bo,205,", "Ann 2 190, Bo 1 205"),
        ("game,date,player,score,new / 1,D1,Ann,190,1 / 1,D1,Bo,205,0", "Ann 2 190, Bo 1 205"),
        (
            "Game;Date;Player;Sieg / 1;D1;Ann;0,33 / 1;D1;Bo;0,33 / 1;D1;Cy;0,33 / 1;D1;Di;0",
            "Ann 1, Bo 1, Cy 1, Di 4",
        ),
        (
            "Game,Date,Player,Result / 1,D1,Ann,Draw / 1,D1,Bo,Draw / 1,D1,Cy,Loss",
            "Ann 1, Bo 1, Cy 3",
        ),
        (
            "Game,Date,Player,Points / 1,D1,Ann,½ / 1,D1,Bo,½ / 2,D2,Ann,0 / 2,D2,Bo,1",
            "Ann 1, Bo 1 / Ann 2, Bo 1",
        ),
        (
            "Date,Player A,Player B,Result / D1,Ann,Bo,½-½ / D2,Ann,Bo,0-1",
            "Ann 1, Bo 1 / Ann 2, Bo 1",
        ),
        (
            "Date,Player A,Player B,Winner / D1,Ann,Bo,Draw / D2,Ann,Bo,Bo",
            "Ann 1, Bo 1 / Ann 2, Bo 1",
        ),
        ("Date,Ann,Bo / D1,0.5,0.5 / D2,0,1", "Ann 1, Bo 1 / Ann 2, Bo 1"),
    ],
    "an average place": [
        ("Date;Ann;Bo;Cy / D1;1,5;1,5;3", "Ann 1, Bo 1, Cy 3"),
        (
            "Date,Ann,Bo,Cy,Di / D1,1,3,3,3 / D2,2,2,2,4",
            "Ann 1, Bo 2, Cy 2, Di 2 / Ann 1, Bo 1, Cy 1, Di 4",
        ),
        ("Game,Date,Player,Rank / 1,D1,Ann,1 / 1,D1,Bo,2-3 / 1,D1,Cy,2-3", "Ann 1, Bo 2, Cy 2"),
    ],
    "a date under any heading": [
        ("Kdy,Ann,Bo / 14.3.2026,212,190 / 21.3.2026,175,204", TWO),
        ("Began,Ended,Ann,Bo / D1 19:00,D1 20:15,212,190 / D2 19:00,D2 21:00,175,204", TWO),
        ("Day,Time,Ann,Bo / Saturday,D1 19:00,212,190 / Saturday,D2 19:00,175,204", TWO),
        ("Session,Ann,Bo / D1,212,190 / D2,175,204", TWO),
        ("End date,Ann,Bo / 46095,212,190 / 46102,175,204", TWO),
    ],
    "a rank that is no place": [
        ("Date,Winner,Loser,Position / D1,Ann,Bo,3 / D2,Cy,Ann,2 / D3,Bo,Cy,2", ROUND),
        (
            "Date,Winner,Winner rank,Loser,Loser rank / D1,Ann,2,Bo,1 / D2,Cy,3,Ann,1 / "
            "D3,Bo,2,Cy,3",
            ROUND,
        ),
        ("Date,Winner,Loser,Points / D1,Ann,Bo,3 / D2,Cy,Ann,3 / D3,Bo,Cy,3", ROUND),
        ("Rang,Date,P1,Score 1,P2,Score 2 / 1,D1,Ann,212,Bo,190 / 2,D2,Ann,175,Bo,204", TWO),
        (
            "Game,Date,Player,Rank,Score / 1,D1,Ann,12,212 / 1,D1,Bo,7,190 / "
            "2,D2,Ann,9,175 / 2,D2,Bo,8,204",
            TWO,
        ),
    ],
}


@pytest.mark.parametrize(
    ("text", "games"), [pytest.param(*case, id=kind) for kind in READ for case in READ[kind]]
)
def test_the_data_settles_the_reading(text, games):
    assert told(read(table(text))) == games


@pytest.mark.parametrize(
    ("text", "key", "answer", "games"),
    [
        ("Date,Ann,Bo,Züge / D1,212,190,14 / D2,175,204,15", "4", "ignore", TWO),
        ("Date,Ann,Bo,Rekord / D1,212,190,212 / D2,175,204,204", "4", "ignore", TWO),
        ("Date,Ann,Bo,Abstand / D1,212,190,22", "4", "ignore", "Ann 1 212, Bo 2 190"),
        ("Date,Ann,Bo,Cy / D1,212,190,22", "4", "own_score", "Ann 1 212, Bo 2 190, Cy 3 22"),
        ("Date,Ann score,Bo score,Par / D1,212,190,200 / D2,175,204,200", "4", "ignore", TWO),
        (
            "game,date,player,score,vítěz / 1,D1,Ann,205,0 / 1,D1,Bo,205,1 / 1,D1,Cy,170,0",
            "5",
            "winner",
            TIE,
        ),
        (
            "game,date,player,score,pořadí / 1,D1,Ann,205,2 / 1,D1,Bo,205,1 / 1,D1,Cy,170,3",
            "5",
            "place",
            TIE,
        ),
        (
            "Date,Ann,Bo,Kola / D1,21,19,12 / D2,17,24,12 / D3,22,25,12",
            "4",
            "ignore",
            "Ann 1 21, Bo 2 19 / Ann 2 17, Bo 1 24 / Ann 2 22, Bo 1 25",
        ),
        ("Date,Ann,Bo,Playtime / D1,212,190,95 / D2,175,204,110", "4", "ignore", TWO),
        (
            "game,date,player,score,streak won / 1,D1,Ann,20,0 / 1,D1,Bo,9,1",
            "5",
            "ignore",
            "Ann 1 20, Bo 2 9",
        ),
        (
            "game,date,player,score,1st / 1,D1,Ann,9,0 / 1,D1,Bo,9,1",
            "5",
            "winner",
            "Ann 2 9, Bo 1 9",
        ),
        ("Date,Ann,Bo,Cy,Crown / D1,205,205,170,Bo", "5", "winner", TIE),
        (
            "game,date,player,won,roses / 1,D1,Ann,1,30 / 1,D1,Bo,0,20 / 1,D1,Cy,0,10",
            "5",
            "score",
            "Ann 1 30, Bo 2 20, Cy 3 10",
        ),
        (
            "game,date,player,position,score / 1,D1,Ann,2,212 / 1,D1,Bo,1,190 / "
            "2,D2,Ann,1,175 / 2,D2,Bo,2,204",
            "4",
            "position",
            TWO,
        ),
        (
            "Date,Player,Score,Foe,Conceded / D1,Ann,212,Bo,190 / D1,Cy,175,Di,204",
            "4",
            "player",
            PAIRS,
        ),
        (
            "Date,1st,2nd,Dritter / D1,Ann,Bo,Cy / D2,Cy,Ann,Bo",
            "4",
            "finisher",
            "Ann 1, Bo 2, Cy 3 / Ann 2, Bo 3, Cy 1",
        ),
        ("Booked,Held,Ann,Bo / D1,D2,212,190 / D1,D3,175,204", "1", "ignore", TWO),
        ('Date,Winner,Loser / D1,Ann,"Bo, Cy"', "lists", "split", "Ann 1, Bo 2, Cy 2"),
        ('Date,Winner,Loser / D1,Ann,"Bo, Cy"', "lists", "keep", "Ann 1, Bo, Cy 2"),
        (
            "Date,Winner,Losers / D1,Ann,Bo Cy / D2,Cy,Bo",
            "lists",
            "split",
            "Ann 1, Bo 2, Cy 2 / Bo 2, Cy 1",
        ),
        (
            "Date,Home,Away,Winner / D1,Ann,Bo,Ann / D1,Bo,Ann,Ann",
            "mirrored",
            "each",
            "Ann 1, Bo 2 / Ann 1, Bo 2",
        ),
        (
            "Date,Home,Away,Winner / D1,Ann,Bo,Ann / D1,Bo,Ann,Ann",
            "mirrored",
            "once",
            "Ann 1, Bo 2",
        ),
        (
            "Date,P1,Score 1,P2,Score 2 / D1,Ann,212,Bo,190 / D1,Cy,180,volno,0 / "
            "D2,Bo,200,volno,0",
            "volno",
            "nobody",
            "Ann 1 212, Bo 2 190",
        ),
    ],
)
def test_a_doubt_is_asked_about(text, key, answer, games):
    reading = read(table(text))
    [question] = reading.questions
    assert (question.key, answer in question.answers, reading.games) == (key, True, [])
    assert told(read(table(text), **{question.choice: {key: answer}})) == games


def test_two_sides_of_a_game_that_disagree_are_a_fault():
    rows = "D1,Ann,Bo,212,190 / D1,Bo,Ann,190,212 / D1,Cy,Di,175,204 / D1,Di,Cy,240,175"
    [fault] = read(table(f"Date,Player,Opponent,Score,Opponent score / {rows}")).faults
    assert (fault.line, fault.text) == (5, "Line 4 gives this game another number or result.")


GOOD = "game,date,player,score,team / 1,D1,Ann,212, / 1,D1,Bo,190, / "


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (" / ".join(f"2,D2,{name},20," for name in "ABCDE"), "It has 5 players"),
        ("2,D2,Cy,20,", "only one player"),
        ("2,D2,Cy,, / 2,D2,Di,,", "no result"),
        ("2,D2,Cy,20, / 2,D2,Di,DNF,", "“Di” is “DNF”"),
        ("2,D2,Ann,20,x / 2,D2,Bo,20,x / 2,D2,Cy,9,y / 2,D2,Di,9,y", "in teams"),
        ("2,D2,Ann & Bo,20, / 2,D2,Cy,9,", "in teams"),
    ],
)
def test_an_unusable_game_is_skipped_with_its_reason(rows, reason):
    reading = read(table(GOOD + rows))
    assert told(reading) == "Ann 1 212, Bo 2 190"
    [note] = reading.skipped
    assert (note.line, reason in note.text) == (4, True)


def test_a_game_with_a_slip_is_left_out_only_on_request():
    text = table(GOOD + "2,D2,Cy,2o, / 2,D2,Di,9,")
    assert "“2o” is not a number" in read(text).faults[0].text
    reading = read(text, skip_faulty=True)
    assert told(reading) == "Ann 1 212, Bo 2 190"
    assert "“2o” is not a number" in reading.skipped[0].text


@pytest.mark.parametrize(
    "rows",
    ["1,D2,Cy,170,", "11,D1,Cy,170, / 1,D1,Di,160,", "2,D1,Cy,170, / 3,D1,Di,160,", "l,D1,Cy,170,"],
    ids=["date", "number", "most games", "letter"],
)
def test_a_seat_that_has_strayed_from_its_game_is_a_fault(rows):
    assert "only one player" in read(table(GOOD + rows)).faults[0].text
