import pytest

from tests.portal.imports.samples import places, read, results

DAY = "2026-03-14"


@pytest.mark.parametrize(
    "text",
    [
        f"Partie;Datum;Spieler;Punkte\n1;{DAY};Ann;20\n1;{DAY};Bo;10",
        f"Match_ID\tPlayed on\tPlayerName\tRank\n7\t{DAY}\tBo\t2nd\n7\t{DAY}\tAnn\t1st",
        f"id,game,date,name,score (VP)\n1,1,{DAY},Ann,20\n2,1,{DAY},Bo,10",
        f"date,player,won\n{DAY},Ann,yes\n{DAY},Bo,no",
        f"date,P1,P2,Score 1,Score 2\n{DAY},Ann,Bo,20,10",
        f"date,Player B,Score B,Player A,Score A\n{DAY},Bo,10,Ann,20",
        f"Date,Player 1,,Player 2,\n,Name,Score,Name,Score\n{DAY},Ann,20,Bo,10",
        f"game,date,player,result\n1,{DAY},Ann,Win\n1,{DAY},Bo,Loss",
        f"game,date,player,result\n1,{DAY},Ann,1\n1,{DAY},Bo,2\nLast updated by Cy",
        f"game,date,player,result\n1,{DAY},Ann,210\n1,{DAY},Bo,190",
        f"Date,Home,Away,Home score,Away score\n{DAY},Ann,Bo,20,10",
        f"Date,Ann,Bo,Game length\n{DAY},20,10,95",
        f"date,1st,2nd,3rd\n{DAY},Ann,Bo,",
        f"date,Winner,Winner's score,Loser,Loser's score\n{DAY},Ann,20,Bo,20",
        f"date,Player 1,Player 2,Winner\n{DAY},Bo,Ann,ann",
        f"date,Ann,Bo,Cy,Notes\n{DAY},1,2,-,close",
        f"date,Ann,Bo,Winner,Duration\n{DAY},20,20,Ann,90",
        f"date,game,Ann,Bo\n{DAY},Rosalie,20,10\n{DAY},Pollinators,10,20",
        f"Exported,{DAY}\nGame,Rosalie\n\ndate,Ann,Bo\n{DAY},20,10\ndate,Ann,Bo\nAverage,20,10",
    ],
)
def test_ann_beats_bo_in_any_layout(text):
    assert places(read(text)) == [{"Ann": 1, "Bo": 2}]


def test_a_wrong_guess_can_be_corrected():
    text = f"Wann,Wer,Rosen\n{DAY},Ann,20\n{DAY},Bo,10"
    assert "No column holds the players" in read(text).faults[0].text
    assert [column.examples for column in read(text).columns][1] == ("Ann", "Bo")
    corrected = read(text, columns={"wann": "date", "2": "player", "Rosen": "score"})
    assert places(corrected) == [{"Ann": 1, "Bo": 2}]
    assert "no column “Nope”" in str(read(text, columns={"Nope": "date"}).faults)


def test_games_come_in_order_of_date_time_number_and_row():
    rows = [("2026-03-15", "", 1), (DAY, "20:00", 2), (DAY, "7 pm", 10), (DAY, "19.00", 9)]
    text = "date,time,game,Ann,Bo\n" + "".join(f"{d},{t},{n},20,10\n" for d, t, n in rows)
    assert [game.number for game in read(text).games] == ["9", "10", "2", "1"]


def test_rounds_and_tables_tell_games_apart_however_the_rows_are_sorted():
    seats = ["1,1,Ann,1", "1,2,Ann,2", "1,1,Bo,2", "1,2,Bo,1"]
    reading = read("table,round,player,place\n" + "\n".join(seats), date=DAY)
    assert [game.number for game in reading.games] == ["1/1", "2/1"]


def test_without_numbers_an_empty_row_starts_a_game():
    text = f"date,player,score\n{DAY},Ann,2\n{DAY},Bo,1\n\n{DAY},Cy,2\n{DAY},Di,1"
    assert places(read(text)) == [{"Ann": 1, "Bo": 2}, {"Cy": 1, "Di": 2}]


def test_a_file_without_dates_asks_for_one():
    assert [question.choice for question in read("Ann,Bo\n20,10").questions] == ["date"]
    assert results(read("Ann,Bo\n20,10", date=DAY))[0][0] == DAY


@pytest.mark.parametrize("written", ["1,1,3", "1,1,2", "=1,=1,3rd", "20,20,10"])
def test_ties_share_a_place(written):
    assert places(read(f"date,Ann,Bo,Cy\n{DAY},{written}")) == [{"Ann": 1, "Bo": 1, "Cy": 3}]


def test_places_stand_against_scores_with_a_remark():
    reading = read(f"game,date,player,place,score\n1,{DAY},Ann,1,10\n1,{DAY},Bo,2,20")
    assert places(reading) == [{"Ann": 1, "Bo": 2}]
    assert "lower score is placed higher" in reading.remarks[0].text


@pytest.mark.parametrize(
    ("row", "line", "cause"),
    [
        (f"1,{DAY},Cy,", 4, "“Cy” has no place"),
        (f"1,{DAY},,3", 4, "name is missing"),
        (f"1,{DAY},ANN,3", 4, "twice"),
        (f"1,{DAY},Cy,4", 2, "leave a gap"),
        (f"1,{DAY},Cy,Jr,3", 4, "more cells than headings"),
        ("2,2099-01-01,Cy,1\n,,Di,2", 4, "in the future"),
        (f"1,{DAY},Cy,3\n1,{DAY},Di,4\n1,{DAY},Ed,5", 2, "takes up to 4"),
        ("2,30 Feb 2026,Cy,1\n,,Di,2", 4, "not a full date"),
        (f"1,{DAY},{'y' * 81},3", 4, "longer than"),
    ],
)
def test_a_fault_has_its_line_and_cause(row, line, cause):
    [fault] = read(f"game,date,player,place\n1,{DAY},Ann,1\n1,{DAY},Bo,2\n{row}").faults
    assert fault.line == line
    assert cause in fault.text


def test_dates_in_two_orders_are_a_fault():
    [fault] = read("date,Ann,Bo\n14/03/2026,1,2\n15/03/2026,1,2\n03/16/2026,1,2").faults
    assert (fault.line, "not in the order day, month, year" in fault.text) == (4, True)


@pytest.mark.parametrize("label", ["Total", "Summe:", ""])
def test_a_row_of_totals_is_no_game(label):
    assert len(results(read(f"Ann,Bo,date\n20,10,{DAY}\n30,15,\n50,25,{label}"))) == 2


def test_a_slip_in_one_games_date_is_pointed_out():
    rows = [f"1,{DAY},Ann,2", f"1,{DAY},Bo,1", "1,2026-03-15,Cy,2", "1,2026-03-15,Di,1"]
    reading = read("\n".join(["game,date,player,score", *rows, f"2,{DAY},Ann,2", ",,Bo,1"]))
    assert [note.line for note in reading.remarks] == [4]


@pytest.mark.parametrize(
    ("times", "games"),
    [(["7:01", "7:02", "7:02", "7:05"], 1), (["7:00", "7:00", "9:00", "9:00"], 2)],
)
def test_times_split_a_table_only_into_whole_games(times, games):
    rows = [f"1,{DAY} {time} PM,{name},20" for time, name in zip(times, "ABCD", strict=True)]
    assert len(results(read("\n".join(["table,date,player,score", *rows])))) == games


def test_a_heading_may_name_a_player_and_what_is_theirs():
    text = f"Date,Ann's score,Ann character,Mary Jo (VP),Nick\n{DAY},30,Nana,20,10"
    seats = {"Ann": (1, 30, "nana"), "Mary Jo": (2, 20, None), "Nick": (3, 10, None)}
    assert results(read(text)) == [(DAY, seats)]


def test_a_table_without_headings_is_not_guessed_at():
    assert "needs a row of headings" in read(f"1,{DAY},Ann,20\n1,{DAY},Bo,10").faults[0].text
