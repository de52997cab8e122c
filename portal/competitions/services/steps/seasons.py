"""Opening the next season, for the formats that have seasons."""

from copy import copy

from django.utils import timezone

from portal.accounts.models import Player
from portal.accounts.notifications.wording import Phrase
from portal.competitions import log_lines, notices
from portal.competitions.models import Competition, Entry
from portal.competitions.services.steps.announcements import log, notify
from portal.ids import new_id


def roll_over(season: Competition) -> None:
    """Open the next season, unless nobody is left to run it or play in it."""
    if why := _why_abandoned(season):
        log(season, log_lines.NO_NEXT_SEASON(why=why))
        notify(season, season.club.organisers(), notices.NO_NEXT_SEASON, why=why)
    else:
        open_next_season(season)


def _why_abandoned(season: Competition) -> Phrase | None:
    if season.quorum:  # The next season costs nothing until enough people enter it.
        return None
    club = season.club
    if not (club.staff_run or club.organisers().filter(user__is_active=True).exists()):
        return log_lines.NO_ORGANISER()
    # The site's bots alone would keep the workers busy for ever.
    if not season.entries.active().exclude(player__kind=Player.Kind.BOT).exists():
        return log_lines.NO_PEOPLE()
    if not season.format.has_been_played():
        return log_lines.NO_GAMES()
    return None


def open_next_season(season: Competition) -> Competition:
    """Open it with the same settings, with places kept for the players who may stay."""
    following = copy(season)
    following.pk, following._state.adding = None, True
    following.public_id, following.season = new_id(), season.season + 1
    following.status, following.version = Competition.Status.OPEN, 0
    following.starts_at = following.due_at = timezone.now() + season.season_break
    following.ends_at = following.paused_at = following.busy_until = None
    following.legacy_standings = False
    following.save()
    players = [entry.player for entry in season.format.staying()]
    asks = season.format.asks_to_reconfirm
    Entry.objects.bulk_create(
        Entry(
            competition=following,
            player=player,
            # Guests and the site's bots cannot answer, so they stay until they are withdrawn.
            status=Entry.Status.ASKED if asks and player.user else Entry.Status.ENTERED,
        )
        for player in players
    )
    log(following, log_lines.SEASON_OPENED() if asks else log_lines.SEASON_CARRIED_OVER())
    if asks:
        notify(following, players, notices.RECONFIRM, when=following.starts_at)
    if season.quorum and asks:  # With no organiser to spread the word, newcomers are told too.
        others = season.club.players().exclude(entries__competition=following)
        path = following.get_absolute_url()
        notices.OPENED.send(others, path, club=season.club, competition=following)
    following.format.on_season_opened()
    return following
