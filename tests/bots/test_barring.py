from bots.barring import NOTHING, Barred
from engine.moves import move

BOUQUET, COLLECTOR, SALE = (
    move("skill", "bouquet"),
    move("skill", "collector"),
    move("sell", "blue"),
)


def test_a_pattern_is_whole_words_at_the_start_of_an_id():
    barred = Barred(["skill bouquet", "sell", "skill collect"])
    assert [each in barred for each in (BOUQUET, SALE, COLLECTOR)] == [True, True, False]
    assert SALE not in NOTHING


def test_barred_moves_are_allowed_only_when_there_is_no_other():
    assert Barred(["skill"]).allowed([BOUQUET, SALE]) == [SALE]
    assert Barred(["skill"]).allowed([BOUQUET, COLLECTOR]) == [BOUQUET, COLLECTOR]
