"""Decides which ratings count a game. Forms, matches and records all use it, so they agree."""

from collections.abc import Sequence
from dataclasses import dataclass

from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.records.models import Edition, Played, Record


@dataclass(frozen=True, slots=True, kw_only=True)
class Stakes:
    """The terms of a game that decide which rating lists and solo boards count it."""

    rated: bool
    private: bool
    edition: Edition | None
    seats: int
    with_bots: bool
    open_seats: bool = False
    club: Club | None = None
    club_only: bool = False
    shared_deal: bool = False
    """Of the daily challenge, or with a club, of a duplicate competition."""

    @classmethod
    def of(cls, game: Played, players: Sequence[Player | None]) -> "Stakes":
        """The stakes of a match or a record. None in `players` stands for an open seat."""
        return cls(
            rated=game.rated,
            private=game.private,
            edition=game.edition,
            seats=len(players),
            with_bots=any(player and player.level for player in players),
            open_seats=None in players,
            club=game.club,
            club_only=game.club_only,
            shared_deal=game.hidden_until is not None,
        )

    @property
    def pool(self) -> str:
        """The site-wide rating list that counts the game, or "" if none does."""
        on_rated_edition = self.edition is not None and self.edition.rated
        if not (self.rated and on_rated_edition and self.seats > 1) or self.club_only:
            return ""
        return Record.Pool.PRACTICE if self.with_bots else Record.Pool.SITE

    @property
    def counts(self) -> bool:
        """Whether any rating list or solo leaderboard counts the game."""
        if not self.rated:
            return False
        if self.seats == 1:
            return self.shared_deal or not (self.private or self.club or self.club_only)
        return bool(self.pool or self.club)

    @property
    def sentence(self) -> str:
        """Tells a player where the game counts, or why it does not."""
        if not self.counts:
            return f"Unrated: {self._why_not}"
        if self.seats == 1:
            return f"Rated: it counts on {self._board}."
        lists = [f"the {self.pool} list"] if self.pool else []
        lists += [f"the list of {self.club}"] if self.club else []
        parts = [f"Rated: it counts on {' and '.join(lists)}."]
        if self.pool == Record.Pool.SITE and self.open_seats:
            parts.append("If a bot takes an open seat, it counts on the practice list instead.")
        if self.pool and self.private:
            parts.append("The game stays private, but it moves your public rating.")
        return " ".join(parts)

    @property
    def _why_not(self) -> str:
        if self.shared_deal and self.club:
            return f"it counts in a duplicate competition of {self.club}, and on no rating list."
        if self.rated and self.seats == 1 and self.private:
            return "a private solo game counts on no board."
        if self.rated and self.seats > 1 and self.edition and not self.edition.rated:
            return f"games on the edition “{self.edition}” count on no rating list."
        return "it counts on no rating list or solo board."

    @property
    def _board(self) -> str:
        if self.shared_deal:
            return "the daily challenge's board only"
        return f"the solo boards of the edition “{self.edition}”"
