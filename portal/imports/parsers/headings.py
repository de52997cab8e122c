"""The roles that a column can have, and the headings that suggest each, in several languages."""

import re

from portal.imports.parsers.text import words

ROLES = {
    "ignore": "Not used",
    "number": "Game number, round or table",
    "date": "Date",
    "time": "Time",
    "title": "Which board game",
    "player": "Player",
    "score": "Score",
    "place": "Place",
    "character": "Character",
    "position": "Turn order",
    "winner": "Winner",
    "team": "Team",
    "rated": "Counts for ratings",
    "finisher": "Players in order of finish",
    "own_score": "Score of the player in the heading",
    "own_place": "Place of the player in the heading",
    "own_character": "Character of the player in the heading",
}
ROSTER_ROLES = {
    "ignore": "Not used",
    "player": "Name",
    "first_name": "First name",
    "last_name": "Last name",
}


def _listed(text: str) -> list[str]:
    return text.split(", ")


STAGES = _listed("season, saison, league, division, group, week, round, runde, ronde, table, tisch")
"""Headings of columns that together identify a game, from the widest to the narrowest."""
LOOSE_NUMBERS = _listed("#, no, nr, id, number, num")
"""Headings that may number the rows rather than the games."""
SYNONYMS = {
    "number": [
        *_listed("game, match, play, session, spiel, partie, partida, partita, gameid, matchid"),
        *STAGES,
        *LOOSE_NUMBERS,
    ],
    "date": _listed(
        "date, played, played on, played at, date played, play date, game date, match date, "
        "date of game, date of play, when, day, timestamp, datetime, date time, date and time, "
        "datum, spieldatum, zeitstempel, fecha, data, horodateur, 日付"
    ),
    "time": _listed("time, start time, started, uhrzeit, zeit, heure, hora, tijd, 時刻"),
    "title": _listed("title, game title, game name, board game, boardgame"),
    "player": _listed(
        "player, name, full name, nickname, nick, username, user, member, participant, who, "
        "person, entrant, spieler, spielerin, spielername, teilnehmer, joueur, nom, jugador, "
        "nombre, giocatore, nome, speler, naam, 名前"
    ),
    "score": _listed(
        "score, scores, vp, vps, victory points, "
        "points, pts, total, punkte, siegpunkte, sp, punktzahl, "
        "puntos, puntuacion, punti, punteggio, punten, 得点"
    ),
    "place": _listed(
        "place, rank, ranking, position, pos, placing, placement, finish, finished, standing, "
        "platz, platzierung, rang, classement, puesto, posicion, posizione, plaats, 順位"
    ),
    "character": _listed(
        "character, char, role, faction, hero, leader, character played, charakter, figur, rolle, "
        "personnage, personaje, personaggio, personage"
    ),
    "position": _listed(
        "seat, turn order, seat order, player order, start position, starting position, "
        "startposition, startplatz"
    ),
    "winner": _listed(
        "winner, winners, won, win, won by, victor, sieger, gewinner, gagnant, gagnants, "
        "vainqueur, ganador, ganadores, vincitore, vencedor, winnaar"
    ),
    "team": _listed("team, mannschaft, equipe, equipo, squadra"),
    "rated": _listed("rated, ranked, gewertet"),
    "ignore": _listed(
        "note, notes, comment, comments, remarks, location, venue, where, duration, length, "
        "minutes, players, player count, number of players, sum, average, mean, year, month, "
        "edition, email, bemerkung, kommentar, ort, dauer, summe"
    ),
}
ROLE_BY_HEADING = {words(name): role for role, names in SYNONYMS.items() for name in names}
LOSERS = _listed(
    "loser, losers, verlierer, perdant, perdants, perdedor, perdedores, perdente, verliezer, "
    "verliezers, runners up"
)
FINISHES = {
    "winner": 1,
    "first": 1,
    **dict.fromkeys(LOSERS, 2),
    "runner up": 2,
    "second": 2,
    "third": 3,
    "fourth": 4,
}
FINISH = re.compile(rf"(?:({'|'.join(FINISHES)})|(\d) (?:st|nd|rd|th))(?: place)?(?: s)?(?: (.+))?")
SEAT = re.compile(r"(.*?) ?\b(\d|[a-f]|one|two|three|four)\b(?: s\b)? ?(.*)")
SEAT_WORDS = ("one", "two", "three", "four")
MEASURES = _listed("length, duration, minutes, mins, count, notes, comments, total, average")
SEAT_ROLES = ("score", "place", "character")
SIDES = {"home": "player 1", "away": "player 2"}
QUALIFIERS = ("player", "final", "finishing", "finish", "total", "overall", "end", "game", "chosen")
OWNED = re.compile(r"(.{1,80}?)(?:['\u2019]s)?[ _:(-]{1,3}(\w+)[):]?")
OWNED_LAST = re.compile(r"([^\W_]+)[ _:(-]{1,3}(.{1,80}?)\)?")
OPPONENT = "opponent"
SIDE_WORDS = {
    **dict.fromkeys(_listed("s, p, of, de, del, du, my, me, own, for, scored, name, team"), ""),
    **dict.fromkeys(
        _listed(
            "opponent, opponents, opp, rival, rivals, vs, versus, against, their, them, gegner, "
            "adversaire, oponente, avversario, tegenstander"
        ),
        OPPONENT,
    ),
    **{word: str(n) for words in (SEAT_WORDS, "abcdef") for n, word in enumerate(words, 1)},
    "winning": "winner",
    "losing": "loser",
}
"""Maps words for a side of a game to one standard word, or to "" for the row's own player."""
RESULTS = _listed("result, outcome, ergebnis, resultat, resultado, risultato, uitslag")
WINNING = re.compile(
    r"\b(?:wins?|winn\w+|won|victor\w*|sieg|gewonnen|gagn\w+|gan[ao]\w*|vint\w+)\b"
)
NAME_PARTS = {
    "first_name": _listed("first name, firstname, given name, forename, vorname, prenom"),
    "last_name": _listed("last name, lastname, surname, family name, nachname"),
}


def plain(heading: str) -> str:
    """Normalise a heading, and drop any remark in brackets: "Score (VP)" becomes "score"."""
    text = words(re.sub(r"[(\[].*", "", heading[:200]))
    side, space, rest = text.partition(" ")
    return SIDES.get(side, side) + space + rest


def owner_of(heading: str) -> tuple[str, str | None]:
    """Split "Ann's score", "Ann (VP)" or "VP Ann" into name and role. A bare name has no role."""
    if (owned := OWNED.fullmatch(heading)) and (role := _role(words(owned[2]))) in SEAT_ROLES:
        return owned[1], role
    if (owned := OWNED_LAST.fullmatch(heading)) and (role := _role(words(owned[1]))) in SEAT_ROLES:
        return owned[2], role
    return heading, None


def role_of(heading: str) -> str | None:
    """The role that a heading suggests, or None if it is unfamiliar."""
    text = plain(heading)
    if role := _role(text):
        return role
    if finish := FINISH.fullmatch(text):
        is_numbered = finish[1] in LOSERS and (finish[3] or "").isdigit()
        role = _role(finish[3]) if finish[3] and not is_numbered else "player"
        # "First player" tells who started, not who won.
        starts = (
            finish[3] == "player" and "place" not in text and finish[1] not in ("winner", "loser")
        )
        return "finisher" if role == "player" and not starts else role
    if seat := SEAT.fullmatch(text):
        before, after = seat[1], seat[3]
        if before in ("p", "seat") or _role(before) == "player":
            return _role(after) if after else "player"
        if not after and _role(before) in SEAT_ROLES:
            return _role(before)
    return None


def split_side(heading: str) -> tuple[str, str | None]:
    """Split a heading into a side and a role: "Red's points" gives "red" and "score"."""
    side, role = [], None
    for word in words(heading).split():
        # German and Dutch join the two, as in "Gegnerpunkte".
        if joined := re.fullmatch(r"(.{4,})(punkte|punten|score|name)", word):
            side.append(joined[1])
            word = joined[2]
        found = "winner" if word in RESULTS else ROLE_BY_HEADING.get(word)
        if found in SEAT_ROLES or word in RESULTS:
            role = found
        elif found == "player":
            role = role or found
        elif word not in QUALIFIERS:
            side.append(word)
    return " ".join(filter(None, (SIDE_WORDS.get(word, word) for word in side))), role


def seat_of(heading: str) -> int | None:
    """The seat or place that a heading numbers: 2 for "Player 2", "Score B" or "2nd place"."""
    text = plain(heading)
    if finish := FINISH.fullmatch(text):
        return FINISHES.get(finish[1]) or int(finish[2])
    if not (seat := SEAT.fullmatch(text)):
        return None
    if seat[2] in SEAT_WORDS:
        return SEAT_WORDS.index(seat[2]) + 1
    return int(seat[2]) if seat[2].isdigit() else ord(seat[2]) - ord("a") + 1


def _role(text: str) -> str | None:
    if text in ROLE_BY_HEADING:
        return ROLE_BY_HEADING[text]
    first, _, rest = text.partition(" ")
    role = ROLE_BY_HEADING.get(first)
    if role == "number" and rest in LOOSE_NUMBERS:
        return role
    if role in ("player", "character") and rest in ("name", "s name"):
        return role
    if first in QUALIFIERS and ROLE_BY_HEADING.get(rest) in SEAT_ROLES:
        return ROLE_BY_HEADING[rest]
    return "ignore" if text.rpartition(" ")[2] in MEASURES else None
