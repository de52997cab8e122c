import pytest
from django.core.exceptions import ValidationError

from portal.accounts.models import Player, User


def check(name):
    User(username=name, password="x").full_clean()


@pytest.mark.parametrize(
    ("taken", "twin"),
    [
        ("ann", "ANN"),
        ("ann", "\u0430nn"),
        ("ann", "\uff41\uff4e\uff4e"),
        ("Bill", "BiII"),
        ("Bill", "Bi11"),
        ("bo", "B0"),
        ("bo", "\u0412\u041e"),
        ("emma", "ernma"),
        ("Zoë", "Zo\u0451"),
        ("Вера", "вера"),  # noqa: RUF001
        ("Νίκος", "νίκος"),
        ("Straße", "STRASSE"),
    ],
)
def test_a_name_cannot_pass_for_another(person, client, taken, twin):
    person(taken)
    with pytest.raises(ValidationError, match="taken"):
        check(twin)
    form = {"username": twin, "password1": "a long password", "password2": "a long password"}
    assert client.post("/accounts/signup/", form).status_code == 200
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    "name",
    [
        *["bot:easy", "bot\u02d0easy", "bot_hard", "Easy_bot", "EasyBot", "E\u0430sy.b0t"],
        *["medium-bot", "ann\u3164", "Easy\u1160bot"],
    ],
)
def test_a_name_cannot_pass_for_a_bot_or_hide_a_blank(db, name):
    with pytest.raises(ValidationError):
        check(name)


def test_names_that_people_tell_apart_are_free(person):
    for name in ["ann", "anna", "ann2", "ann.b", "José", "Jose", "robot", "my_bot", "李明", "Иван"]:
        check(name)
        person(name)


def test_an_invitation_ignores_case_but_never_goes_to_a_mere_look_alike(person):
    ali = person("Ali")
    assert Player.objects.account_named("ALI") == ali
    assert Player.objects.account_named("All") is None
