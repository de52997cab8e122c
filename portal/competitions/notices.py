"""The notices that a competition sends, through `announcements.notify`."""

from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.notifications.topics import Topic
from portal.accounts.notifications.wording import Wording

# Importing a module registers its wordings, and only `notices` is imported automatically.
from portal.competitions import log_lines  # noqa: F401


def _kind(name: str, template: str, topic: Topic = Topic.COMPETITIONS) -> NoticeKind:
    return NoticeKind(f"competitions.{name}", f"{{competition}}: {template}", topic=topic)


# Parts of sentences.
SUBSTITUTE = Wording("competitions.part.substitute", "{player} for {entrant}")
PLACE = Wording("competitions.part.place", "{place:ordinal} {side}")
PLACE_AND_SCORE = Wording("competitions.part.place_and_score", "{place:ordinal} {side} ({score})")
FORFEIT = Wording("competitions.part.forfeit", "{side} forfeits")
BEGINS = Wording("competitions.part.begins", "Play begins {when}.")
FINISH_BY = Wording("competitions.part.finish_by", "Finish by {when}.")
RANK = Wording("competitions.part.rank", "{rank:ordinal} of {count}")
RANK_IN_DIVISION = Wording("competitions.part.rank_in_division", "{rank:ordinal} in {division}")

OPENED = NoticeKind(
    "competitions.opened", "{club}: {competition} is open for entries.", email=False
)
ENTERED = _kind("entered", "An organiser has entered you.")
WITHDRAWN = _kind("withdrawn", "An organiser has withdrawn you.")
DROPPED = _kind(
    "dropped",
    "You missed two rounds running, so you are no longer paired. You can come back on its page.",
)
PLACE_FREE = _kind("place_free", "A place has come free, and it is yours.")
CHECK_IN = _kind("check_in", "Check in to play, before {when}.", Topic.REMINDERS)
RESCHEDULED = _kind("rescheduled", "It now begins {when}.")
HAS_QUORUM = _kind("has_quorum", "Enough players have entered. It begins {when}.")
POSTPONED = _kind("postponed", "{why} It waits for an organiser to start it.")
LEFT_OUT = _kind("left_out", "It has begun without you. An organiser can still add you.")
CANCELLED = _kind("cancelled", "It is cancelled.")
RESTORED = _kind("restored", "It is on again: an organiser took back the cancellation.")

PAIRED = _kind("paired", "{game}: you play {rivals}. {timing}", Topic.PAIRINGS)
PAIRED_SEVERAL = _kind(
    "paired_several", "{round} has {count} games for you. {timing}", Topic.PAIRINGS
)
BYE = _kind("bye", "You have a bye in {round}.", Topic.PAIRINGS)
ROUND_BEGINS = _kind("round_begins", "{round} begins now.", Topic.STARTS)
CATCH_UP_GAME = _kind(
    "catch_up_game", "{game} is added for {player}, who entered late. {timing}", Topic.PAIRINGS
)
CHALLENGED = _kind("challenged", "{player} challenges you. Accept by {when}.", Topic.CHALLENGES)
RESULT = _kind("result", "{game}: {result}.", Topic.RESULTS)
RESULT_CORRECTED = _kind("result_corrected", "{game} is corrected: {result}.", Topic.RESULTS)
FINISHED = _kind("finished", "You finished {position}.", Topic.RESULTS)
RANK_CORRECTED = _kind(
    "rank_corrected", "After a correction, you finished {position}.", Topic.RESULTS
)

RECONFIRM = _kind(
    "reconfirm",
    "Are you playing again? To keep your place, confirm before {when}.",
    Topic.REMINDERS,
)
CHECK_DIVISIONS = _kind(
    "check_divisions",
    "Check the new divisions, and withdraw any guests who are leaving. The season begins {when}.",
)
NO_NEXT_SEASON = _kind(
    "no_next_season", "No new season was opened, as {why}. You can open one under Organise."
)

# About single games.
REPORTED = _kind("reported", "{actor} reports {game}: {result}. Please confirm it.", Topic.RESULTS)
CONTESTED = _kind(
    "contested",
    "{actor} reports {game} differently: {result}. Please compare the reports.",
    Topic.RESULTS,
)
DISPUTED = _kind("disputed", "The players disagree about {game}.")

DEADLINE_NEAR = _kind(
    "deadline_near", "{game} has no result yet. Finish by {when}.", Topic.REMINDERS
)
DEADLINES_NEAR = _kind(
    "deadlines_near",
    "The deadline is near for {count:game/games}. You can extend it until {when}.",
    Topic.REMINDERS,
)
DEADLINE_MOVED = _kind("deadline_moved", "The deadline of {game} is now {when}.")
START_MOVED = _kind("start_moved", "The site was down, so it now begins {when}.")
PAUSED = _kind("paused", "The clocks are paused.")
RESUMED = _kind("resumed", "The clocks run again.")

SUBSTITUTED = _kind("substituted", "{player} plays for {other} in {game}.")
SEAT_RETURNED = _kind("seat_returned", "{player} is back in their seat in {game}.")
REPLAYED = _kind("replayed", "{game} is to be played again.", Topic.PAIRINGS)

CHALLENGE_ON = _kind("challenge_on", "{game} is on. Finish by {when}.", Topic.CHALLENGES)
CHALLENGE_OFF = _kind("challenge_off", "{game} is off.", Topic.CHALLENGES)
CHALLENGE_RETRACTED = _kind("challenge_retracted", "{game} is taken back.", Topic.CHALLENGES)
CHALLENGE_DECLINED = _kind("challenge_declined", "{actor} declined {game}.", Topic.CHALLENGES)
CHALLENGE_LAPSED = _kind(
    "challenge_lapsed", "The time to accept {game} has passed.", Topic.CHALLENGES
)
DROPPED_RUNGS = _kind("dropped_rungs", "You dropped down the ladder for {why}.")

# About duplicate deals.
DEAL_OPEN = _kind("deal_open", "Deal {number} is open. Play it by {when}.", Topic.STARTS)
DEAL_CLOSING = _kind(
    "deal_closing", "Deal {number} closes {when}. Finish your game by then.", Topic.REMINDERS
)
DEAL_CLOSED_EARLY = _kind("deal_closed_early", "An organiser has closed deal {number} early.")
DEAL_RESULT = _kind(
    "deal_result", "You came {position} in deal {number}, with {percent}%.", Topic.RESULTS
)
MISSED_DEALS = _kind(
    "missed_deals",
    "You missed {count} deals running, so you have dropped out. You can come back on its page.",
)
ATTEMPT_VOIDED = _kind("attempt_voided", "An organiser has voided your game at deal {number}.")
ATTEMPT_RESTORED = _kind("attempt_restored", "Your game at deal {number} counts again.")
