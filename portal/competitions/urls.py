from django.urls import include, path

from portal.competitions.views import deals, organising, playing, printing, tabs
from portal.competitions.views.actions import COMPETITION_ACTIONS, FIXTURE_ACTIONS

competition = [
    path("", tabs.overview, name="competition"),
    path("games/", tabs.pairings, name="competition_pairings"),
    path("print/", printing.sheet, name="competition_sheet"),
    path("crosstable/", tabs.crosstable, name="competition_crosstable"),
    path("bracket/", tabs.bracket, name="competition_bracket"),
    path("deals/", deals.deals, name="competition_deals"),
    path("deals/<int:number>/", deals.deal_page, name="deal"),
    path("rules/", tabs.rules, name="competition_rules"),
    path("log/", tabs.log, name="competition_log"),
    path("standings.csv", tabs.standings_csv, name="competition_csv"),
    path("enter/", playing.enter, name="enter_competition"),
    path("leave/", playing.leave, name="leave_competition"),
    path("check-in/", playing.check_in, name="check_in"),
    path("challenge/", playing.challenge, name="challenge"),
    path("play/", deals.play, name="play_deal"),
    path("organise/", organising.dashboard, name="organise"),
    path("organise/settings/", organising.change, name="competition_settings"),
    *(
        path(f"organise/{name}/", organising.act, {"name": name}, name="competition_action")
        for name in COMPETITION_ACTIONS
    ),
]

fixture = [
    path("", playing.fixture_page, name="fixture"),
    path("confirm/", playing.confirm, name="confirm_result"),
    path("accept/", playing.accept, name="accept_challenge"),
    path("decline/", playing.decline, name="decline_challenge"),
    path("retract/", playing.retract, name="retract_challenge"),
    *(
        path(f"organise/{name}/", organising.act_on_fixture, {"name": name}, name="fixture_action")
        for name in FIXTURE_ACTIONS
    ),
]

urlpatterns = [
    path("clubs/<slug:slug>/competitions/new/", organising.create, name="new_competition"),
    path("clubs/<slug:slug>/competitions/outline/", organising.outline, name="outline"),
    path("competitions/<slug:public_id>/", include(competition)),
    path("fixtures/<slug:public_id>/", include(fixture)),
]
