"""Opens and closes a duplicate competition's deals, and starts the games at them."""

from django.db.models import Count, QuerySet
from django.utils import timezone

from engine.chance import new_seed
from portal.competitions import log_lines, notices
from portal.competitions.models import Attempt, Competition, Deal, Entry
from portal.competitions.queries.deals import owing, results_of
from portal.competitions.queries.rankings import rounded
from portal.competitions.services.steps.announcements import log, notify, notify_entrants
from portal.competitions.services.steps.batches import Batch, Cost
from portal.competitions.services.steps.reminders import warning_period
from portal.matches.models import Match
from portal.matches.services import sealing
from portal.records.editions import load_edition
from portal.records.models import UNTIL_OPENED


def characters_dealt(competition: Competition, seed: int) -> tuple[str, ...]:
    """The edition's characters. A solo game with this seed gets the first."""
    return competition.rules.dealt_characters(seed, load_edition(competition.edition_id))


def open_deal(competition: Competition, number: int, character: str) -> Deal:
    """Draw seeds until one deals the character, so that any record of it replays as usual."""
    seed = new_seed()
    while character and characters_dealt(competition, seed)[0] != character:
        seed = new_seed()
    closes_at = timezone.now() + competition.round_length
    deal = competition.deals.create(
        number=number, seed=f"{seed:032x}", character=character, closes_at=closes_at
    )
    notify_entrants(competition, notices.DEAL_OPEN, number=number, when=closes_at)
    return deal


def start_attempt(deal: Deal, entry: Entry) -> Match:
    """Open the entrant's game, and with the first of them the par game."""
    competition = deal.competition
    shared = sealing.SharedDeal(
        game=competition.rules,
        seed=deal.seed,
        edition=competition.edition,
        options=tuple(competition.options),
        # No time is set, so neither an outage nor a late task can let the seed out early.
        sealed_until=UNTIL_OPENED,
        club=competition.club,
    )
    match = sealing.open_attempt(shared, entry.player)
    deal.attempts.create(entry=entry, match=match)
    if deal.par_id is None:
        deal.par = sealing.open_attempt(shared, sealing.par_player(competition.rules))
        deal.save(update_fields=["par"])
    return match


def remind(deal: Deal) -> None:
    """Warn those who still owe a game, once, when the deal is about to close."""
    competition = deal.competition
    if not deal.reminded and deal.closes_at - warning_period(competition) <= timezone.now():
        deal.reminded = True
        deal.save(update_fields=["reminded"])
        players = [entry.player for entry in owing(deal)]
        notify(competition, players, notices.DEAL_CLOSING, number=deal.number, when=deal.closes_at)


def close(deal: Deal, batch: Batch) -> bool:
    """End the unfinished games, and then open the seal. False if a later batch must go on."""
    attempts = deal.matches().exclude(par_of=deal)
    if not _end_games(attempts, "The deal has closed, so the game ends without a score.", batch):
        return False
    absent = deal.competition.entries.active().exclude(attempts__deal=deal)
    Attempt.objects.bulk_create(Attempt(deal=deal, entry=entry) for entry in absent)
    deal.is_closed = True
    deal.save(update_fields=["is_closed"])
    sealing.move_seal(deal.matches(), timezone.now())
    _announce_results(deal)
    return True


def call_off(deal: Deal, batch: Batch) -> None:
    """Delete a deal that will never be scored. Its finished games keep their records."""
    if _end_games(deal.matches(), "The deal is called off.", batch):
        sealing.move_seal(deal.matches(), timezone.now())
        deal.delete()


def drop_absentees(competition: Competition, last: Deal, missed: int) -> None:
    """Withdraw those who were entered for each of the last `missed` deals, and began none."""
    unplayed = Attempt.objects.filter(
        deal__competition=competition, deal__number__gt=last.number - missed, match=None
    )
    absent = unplayed.values("entry").annotate(deals=Count("pk")).filter(deals=missed)
    entries = competition.entries.active().filter(pk__in=absent.values("entry"))
    players = [entry.player for entry in entries.in_order()]
    if players:
        entries.update(status=Entry.Status.WITHDRAWN, dropped=True)
        log(competition, log_lines.MISSED_DEALS(players=players, count=missed))
        notify(competition, players, notices.MISSED_DEALS, count=missed)


def _end_games(matches: QuerySet[Match], reason: str, batch: Batch) -> bool:
    """End a batch of the matches that are still being played. True if none is left."""
    playing = matches.filter(status=Match.Status.PLAYING)
    for match in batch.some(playing.only("pk").order_by("pk"), Cost.END_GAME):
        sealing.end_unfinished(match.pk, reason)
    return not playing.exists()


def _announce_results(deal: Deal) -> None:
    results = results_of(deal)
    log(deal.competition, log_lines.DEAL_CLOSED(number=deal.number))
    for result in results:
        if result.award.place:
            notices.DEAL_RESULT.send(
                [result.player],
                deal.get_absolute_url(),
                competition=deal.competition,
                number=deal.number,
                position=notices.RANK(rank=result.award.place, count=len(results)),
                percent=f"{rounded(result.award.percent):g}",
            )
