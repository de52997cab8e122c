"""The wordings of a competition's public log, which `announcements.log` writes to."""

from portal.accounts.notifications.wording import Wording


def _line(name: str, template: str) -> Wording:
    return Wording(f"competitions.log.{name}", template)


# A migration splits each line of release 0.1.0 at the players' names, into a chain of these.
MIGRATED = _line("migrated", "{text}{player}{rest}")

CREATED = _line("created", "Set it up.")
CREATED_BY_SITE = _line("created_by_site", "The site set it up.")
CHANGED = _line("changed", "Changed the settings: {settings}.")
STARTED = _line("started", "Started it.")
STARTED_ON_TIME = _line("started_on_time", "It began at its set time.")
POSTPONED = _line("postponed", "{why} It waits for an organiser to start it.")
AWAITS_QUORUM = _line("awaits_quorum", "It waits for {count:entrant/entrants}.")
STARTED_ROUND = _line("started_round", "Started {round} early.")
CLOSED_LADDER = _line("closed_ladder", "Closed the ladder to new challenges.")
CANCELLED = _line("cancelled", "Cancelled it.")
RESTORED = _line("restored", "Took back the cancellation.")
FINISHED = _line("finished", "It finished.")

ENTERED = _line("entered", "Entered {player}.")
ENTERED_LATE = _line("entered_late", "Added {player} as a late entrant.")
ENTERED_AGAIN = _line("entered_again", "Brought {player} back.")
ENTERED_ROSTER = _line("entered_roster", "Entered a roster of {count:player/players}.")
WITHDRAWN = _line("withdrawn", "Withdrew {player}.")
WITHDREW = _line("withdrew", "{player} withdrew.")
DROPPED = _line("dropped", "{player} missed two rounds running, and is no longer paired.")
CAME_BACK = _line("came_back", "{player} came back.")
MERGED = _line("merged", "{player} had two entries, which are now one.")

PLACED = _line("placed", "Chose the division of {player}.")
UNPLACED = _line("unplaced", "Left {player} to the seeding.")
SEASON_OPENED = _line(
    "season_opened", "Sign-up opened, and last season's players were asked to reconfirm."
)
SEASON_CARRIED_OVER = _line(
    "season_carried_over", "Sign-up opened, and last season's players keep their places."
)
OPENED_NEXT_SEASON = _line("opened_next_season", "Opened season {season}.")
NO_NEXT_SEASON = _line("no_next_season", "No new season was opened, as {why}.")

# The reasons that POSTPONED and NO_NEXT_SEASON give.
TOO_FEW = _line("too_few", "Fewer than two were ready to play.")
NO_ORGANISER = _line("no_organiser", "the club has no organiser")
NO_GAMES = _line("no_games", "no game was played in this one")
NO_PEOPLE = _line("no_people", "no people are left in it")

# About single games.
REPORTED = _line("reported", "Reported {game}: {result}.")
DISPUTED = _line("disputed", "Reported {game} differently: {result}.")
AGREED = _line("agreed", "Agreed to a report of {game}: {result}.")
CONFIRMED = _line("confirmed", "Confirmed the result of {game}.")
SETTLED_DISPUTE = _line("settled_dispute", "Settled the dispute over {game}: {result}.")

REPORT_STANDS = _line("report_stands", "{game}: the reported result was not disputed, and stands.")
PLACES_STAND = _line(
    "places_stand", "{game}: the reports agree on the places, which stand without scores."
)
NO_SHOWS = _line("no_shows", "{game}: {players} had made no move by the deadline.")
UNFINISHED = _line("unfinished", "{game} was unfinished at its deadline. {rule}.")
DEADLINES_MOVED = _line(
    "deadlines_moved", "The site was down, so the deadlines moved back by as long."
)
START_MOVED = _line("start_moved", "The site was down, so the start moved back to {when}.")

PAUSED = _line("paused", "Paused the clocks.")
RESUMED = _line("resumed", "Restarted the clocks.")
EXTENDED = _line("extended", "Extended the deadline of {games} by {length}.")
EXTENSION_RETRACTED = _line("extension_retracted", "Took back the extra time of {games}.")
SUBSTITUTED = _line("substituted", "Put {player} in the seat of {other} in {game}.")
SEAT_RETURNED = _line("seat_returned", "Gave {player} their seat in {game} back.")
ENTERED_RESULT = _line("entered_result", "Entered the result of {game}: {result}.")
ADJUDICATED = _line("adjudicated", "Adjudicated {game}: {result}.")
CORRECTED = _line("corrected", "Corrected the result of {game}: {result}. It was: {before}.")
VOIDED = _line("voided", "Voided {game}.")
RESTORED_RESULT = _line("restored_result", "Restored the result of {game}: {result}.")
REPLAYED = _line("replayed", "Had {game} played again. It was: {before}.")
REDRAWN = _line("redrawn", "Paired {round} again.")
SWAPPED = _line("swapped", "Exchanged the seats of {player} and {other} in {round}.")

CHALLENGED_FOR = _line("challenged_for", "Made {game} for {player}.")
CHALLENGE_RETRACTED = _line("challenge_retracted", "Took back {game}.")
DROPPED_RUNGS = _line("dropped_rungs", "{player} dropped down the ladder for {why}.")

# The reasons that DROPPED_RUNGS gives.
IGNORING = _line("ignoring", "ignoring a challenge")
DECLINING = _line("declining", "declining a challenge")
IDLING = _line("idling", "being idle")

# About duplicate deals. They name no score, which the deal's own page shows.
DEAL_CLOSED = _line("deal_closed", "Deal {number} closed.")
CLOSED_DEAL = _line("closed_deal", "Closed deal {number} early.")
MISSED_DEALS = _line("missed_deals", "Dropped out, after missing {count} deals running: {players}.")
VOIDED_ATTEMPT = _line("voided_attempt", "Voided the game of {player} at deal {number}.")
RESTORED_ATTEMPT = _line("restored_attempt", "Restored the game of {player} at deal {number}.")
