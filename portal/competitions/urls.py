from django.urls import include, path

from portal.competitions.pages import club, organising, playing, printing, viewing
from portal.competitions.pages.actions import COMPETITION_ACTIONS, FIXTURE_ACTIONS

competition = [
    path("", viewing.overview, name="competition"),
    path("games/", viewing.pairings, name="competition_pairings"),
    path("print/", printing.sheet, name="competition_sheet"),
    path("crosstable/", viewing.crosstable, name="competition_crosstable"),
    path("bracket/", viewing.bracket, name="competition_bracket"),
    path("rules/", viewing.rules, name="competition_rules"),
    path("log/", viewing.log, name="competition_log"),
    path("standings.csv", viewing.standings_csv, name="competition_csv"),
    path("enter/", playing.enter, name="enter_competition"),
    path("leave/", playing.leave, name="leave_competition"),
    path("check-in/", playing.check_in, name="check_in"),
    path("challenge/", playing.challenge, name="challenge"),
    path("organise/", organising.desk, name="organise"),
    path("organise/settings/", organising.change, name="competition_settings"),
    *(path(f"organise/{name}/", organising.act, {"name": name}) for name in COMPETITION_ACTIONS),
]

fixture = [
    path("", playing.fixture_page, name="fixture"),
    path("confirm/", playing.confirm, name="confirm_result"),
    path("accept/", playing.accept, name="accept_challenge"),
    path("retract/", playing.retract, name="retract_challenge"),
    *(
        path(f"organise/{name}/", organising.act_on_fixture, {"name": name})
        for name in FIXTURE_ACTIONS
    ),
]

urlpatterns = [
    path("", include("portal.clubs.urls")),
    path("clubs/<slug:slug>/", club.front_page, name="club"),
    path("clubs/<slug:slug>/competitions/new/", organising.create, name="new_competition"),
    path("clubs/<slug:slug>/competitions/outline/", organising.outline, name="outline"),
    path("competitions/<slug:public_id>/", include(competition)),
    path("fixtures/<slug:public_id>/", include(fixture)),
]
