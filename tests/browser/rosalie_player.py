"""A plain way to play Rosalie, which needs no particular card values."""

from random import Random

LIKED = ("complete", "sell", "act", "buy", "end")


def plain_player(liked=LIKED):
    """Chooses among a match's moves: a suggestion, one of a liked kind, or any."""
    rng = Random(0)

    def choose(match):
        offers = [offer for offer in match["moves"] if not offer["tray"]]
        if match["view"]["phase"] == "rows":
            offers = [offer for offer in offers if offer["id"] != "row present"] or offers
        kinds = [[offer for offer in offers if offer["id"].split()[0] == kind] for kind in liked]
        suggested = [offer for offer in offers if offer["suggested"]]
        return rng.choice(next(filter(None, [suggested, *kinds, offers])))

    return choose


def decision(match):
    return match["view"]["estates"][match["seat"]]["step"]["kind"]


def skip_to(seat, kind, choose=None):
    """Play through the API until the seat faces that kind of decision, and give the match."""
    choose = choose or plain_player()
    while decision(match := seat.wait_for_turn()) != kind:
        seat.person.post(f"{seat.route}moves/", move=choose(match)["id"], step=match["step"])
    return match
