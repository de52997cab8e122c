"""Finding a club's members and guests by name."""

from collections import defaultdict
from functools import cached_property

from portal.accounts.models import Player
from portal.accounts.names import caseless, name_key, tidy
from portal.clubs.models import Club


class Directory:
    """An in-memory index of a club's players by name, for looking up many names with one query."""

    def __init__(self, club: Club) -> None:
        self.club = club
        self._by_handle: dict[str, Player] = {}
        self._by_name: defaultdict[str, list[Player]] = defaultdict(list)
        self._by_shape: defaultdict[str, list[Player]] | None = None
        for player in club.players():
            self.add(player)

    def add(self, player: Player) -> None:
        """Add a player to the index, such as one who joined after it was built."""
        self._by_handle[player.handle] = player
        self._by_name[caseless(tidy(player.name))].append(player)
        if self._by_shape is not None:
            self._by_shape[name_key(player.name)].append(player)

    def find(self, name: str) -> Player | None:
        """Find by handle, or by name ignoring case. An account wins over a guest of its name."""
        if name in self._by_handle:
            return self._by_handle[name]
        named = self._by_name.get(caseless(tidy(name)), [])
        return min(named, key=lambda player: player.user_id is None, default=None)

    def removed_guest(self, name: str) -> Player | None:
        """The most recently removed guest of this name, whom adding the name again restores."""
        return self._removed_guests.get(caseless(tidy(name)))

    @cached_property
    def _removed_guests(self) -> dict[str, Player]:
        removals = self.club.removals.filter(player__kind=Player.Kind.GUEST).order_by("pk")
        return {caseless(r.player.name): r.player for r in removals.select_related("player")}

    def banned(self, name: str) -> Player | None:
        """The banned account or guest of this name, under which no new guest may be added."""
        return self._banned.get(caseless(tidy(name)))

    @cached_property
    def _banned(self) -> dict[str, Player]:
        bans = self.club.bans.select_related("player")
        return {caseless(ban.player.name): ban.player for ban in bans}

    def look_alikes(self, name: str) -> list[Player]:
        """The players whose name could be misread as this one, as Marnie for Mamie."""
        if self._by_shape is None:
            self._by_shape = defaultdict(list)
            for player in self._by_handle.values():
                self._by_shape[name_key(player.name)].append(player)
        alike = self._by_shape.get(name_key(tidy(name)), [])
        return [player for player in alike if caseless(player.name) != caseless(tidy(name))]

    def warnings(self, name: str) -> list[str]:
        """Warnings to show when a guest of this name is added: a look-alike, or an account."""
        name = tidy(name)
        found = [
            f"{name} looks like {other}, who is also here." for other in self.look_alikes(name)
        ]
        account = Player.objects.account_named(name)
        if account and account.handle not in self._by_handle:
            found.append(
                f"An account is called {account}, but is not a member. If that is the same person,"
                " invite them, and merge the guest into their account."
            )
        return found
