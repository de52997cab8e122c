"""Who may use each route. `test_access.py` fails for a route or method that is not here.

A line is a method and its routes, in which * stands for an id or a name. Whoever cannot see a
private table or club gets 404 from all of its routes, whatever their rule. Where any account
may use a competition's route, it acts on its own entry.
"""

VISITOR, STRANGER, PLAYER, SPECTATOR = "visitor", "stranger", "player", "spectator"
RIVAL, SUSPENDED = "another club's organiser", "suspended"
ORGANISER, STAFF = "organiser", "staff"
SIX = [VISITOR, STRANGER, PLAYER, SPECTATOR, RIVAL, SUSPENDED]
"""The player has a seat, and the spectator is a member of the club. The suspended account had
every right: it had a seat, organised the club and was staff."""

ANYONE = frozenset(SIX)
ACCOUNTS = ANYONE - {VISITOR, SUSPENDED}
MEMBERS = frozenset({PLAYER, SPECTATOR})
SEATED = frozenset({PLAYER})
ORGANISERS = frozenset({ORGANISER})
STAFF_ONLY = frozenset({STAFF})
NOBODY = frozenset()

PAGES = {
    ANYONE: """
        GET / /about/ /waiting/ /games/*/ /games/*/cards/ /healthz
        GET /tables/*/ /records/ /records/*/ /records/*/replay/
        GET /ratings/ /characters/ /characters/*/ /players/ /players/*/ /players/*/versus/
        GET /solo/ /solo/last-ten/ /solo/daily/
        GET /clubs/ /clubs/*/ /clubs/*/members/ /clubs/*/results.csv /invitations/*/
        GET /competitions/*/ /competitions/*/games/ /competitions/*/print/ /competitions/*/log/
        GET /competitions/*/crosstable/ /competitions/*/bracket/ /competitions/*/rules/
        GET /competitions/*/standings.csv /fixtures/*/
        POST /tables/quick/
        GET,POST /accounts/login/ /accounts/logout/ /accounts/signup/ /accounts/password/reset/
        GET,POST /accounts/password/reset/key/*-*/ /accounts/confirm-email/*/
        GET,POST /accounts/login/code/confirm/
        GET /accounts/password/reset/done/ /accounts/password/reset/key/done/
        GET /accounts/inactive/ /accounts/confirm-email/
    """,
    ACCOUNTS: """
        GET,POST /tables/new/ /clubs/new/ /settings/ /settings/tokens/ /settings/data/
        GET /notices/ /settings/data.json
        POST /settings/holiday/ /settings/unmute/*/ /settings/bot/ /settings/tokens/*/revoke/
        POST /tables/*/join/ /solo/daily/play/ /clubs/*/join/ /clubs/*/leave/ /invitations/*/
        POST /competitions/*/{enter,leave,check-in,challenge}/
        GET,POST /accounts/email/ /accounts/password/change/ /accounts/password/set/
        GET,POST /accounts/reauthenticate/ /accounts/reauthenticate/code/
        GET,POST /accounts/reauthenticate/code/confirm/
    """,
    SEATED: """
        POST /tables/*/leave/ /tables/*/bots/ /tables/*/rematch/
        POST /fixtures/*/ /fixtures/*/{confirm,accept,decline,retract}/
    """,
    ORGANISERS: """
        GET,POST /clubs/*/settings/ /clubs/*/guests/*/ /clubs/*/import/ /clubs/*/import/*/
        GET /clubs/*/import/*/notes.csv /competitions/*/organise/
        POST /clubs/*/delete/ /clubs/*/webhook/ /clubs/*/members/role/ /clubs/*/members/remove/
        POST /clubs/*/guests/ /clubs/*/invitations/ /clubs/*/invitations/*/revoke/
        POST /clubs/*/members/{restore,unmerge}/ /clubs/*/guests/*/merge/
        POST /clubs/*/import/*/discard/ /clubs/*/import/*/take-back/
        POST /clubs/*/competitions/outline/
        GET,POST /clubs/*/competitions/new/ /competitions/*/organise/settings/
        GET,POST /competitions/*/organise/{start,begin,add,roster,divisions,guest-challenge}/
        GET,POST /competitions/*/organise/{withdraw,pause,resume,extend,redraw,swap,close,cancel}/
        GET,POST /fixtures/*/organise/{result,substitute,extend,void,restore,replay}/
        GET,POST /competitions/*/organise/retract-extension/
        GET,POST /fixtures/*/organise/retract-extension/
        GET,POST /competitions/*/organise/{restore,next-season}/
    """,
    STAFF_ONLY: """
        GET,POST /staff/editions/ /staff/editions/*/balance/ /admin/
        GET /staff/editions/*.toml /staff/balance/*/
        POST /staff/editions/*/ /staff/balance/*/delete/ /records/*/void/ /players/*/bar/
    """,
    NOBODY: "GET /metrics",
}

API = {
    ANYONE: """
        GET schema/ docs/ games/ editions/ editions/*/
        GET matches/ matches/*/ matches/*/{log,chat}/ records/ records/*/ records/*/{frames,export}/
        GET {ratings,characters,traits,matchups,positions,appearances}/ characters/*/players/
        GET players/ players/*/ players/*/versus/*/
        GET solo/ solo/{last-ten,daily,daily/board}/ solo/players/*/
        GET clubs/ clubs/*/ clubs/*/members/ fixtures/ fixtures/*/ competitions/ competitions/*/
        GET competitions/*/{entries,log,preview,rounds,standings}/
        GET mutes/ invitations/
    """,
    ACCOUNTS: """
        GET me/ me/notices/ me/holiday/
        PUT me/holiday/
        POST matches/ matches/*/join/ mutes/ solo/daily/
        POST clubs/ clubs/*/join/ invitations/*/accept/
        POST competitions/*/{enter,check-in,withdraw,challenge}/
        DELETE mutes/*/
    """,
    SEATED: """
        POST matches/*/{moves,undo,orders,resign,chat}/
        POST fixtures/*/{report,confirm,accept,decline}/ invitations/*/decline/
        DELETE fixtures/*/ clubs/*/members/*/
    """,
    ORGANISERS: """
        PATCH,DELETE clubs/*/
        GET,POST clubs/*/invitations/
        GET,PUT clubs/*/webhook/
        PUT clubs/*/members/*/ clubs/*/guests/*/
        GET clubs/*/{merges,removals}/
        DELETE clubs/*/{invitations,merges,removals}/*/
        POST clubs/*/guests/*/merge/
        POST clubs/*/guests/ competitions/ fixtures/*/{result,substitute,extend,void}/
        POST competitions/*/{entries,start,roster,divisions,pause,resume,extend,redraw,swap}/
        POST competitions/*/{close,cancel,restore,next-season,retract-extension}/
        POST fixtures/*/{restore,replay,retract-extension}/
        PATCH competitions/*/
    """,
    STAFF_ONLY: "POST records/*/void/ players/*/bar/",
    NOBODY: "GET,POST ./",  # The catch-all route, which answers 404.
}

SOCKETS = {
    "/ws/matches/*/": {"watch": ANYONE, "move": SEATED},
    "/": {"watch": NOBODY, "move": NOBODY},  # Any other address.
}
