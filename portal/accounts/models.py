from collections.abc import Collection
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from portal.accounts.names import (
    KEY_LENGTH,
    NAME_TAKEN,
    caseless,
    keys_like,
    name_key,
    validate_name,
)
from portal.accounts.time_zones import zone_named
from portal.ids import new_id


class User(AbstractUser):
    """An account. Staff suspend one by clearing `is_active`."""

    class TurnEmails(models.TextChoices):
        EACH = "each", "For each turn"
        DAILY = "daily", "Once a day at most"
        NEVER = "never", "Never"

    username = models.CharField("name", max_length=30, unique=True, validators=[validate_name])
    first_name = last_name = None  # type: ignore[assignment]
    is_bot = models.BooleanField(default=False, help_text="A program plays this account.")
    time_zone = models.CharField(max_length=64, default="UTC")
    turn_emails = models.CharField(max_length=5, choices=TurnEmails, default=TurnEmails.EACH)
    notice_emails = models.BooleanField(default=True)
    sound = models.BooleanField(default=False)
    hints = models.BooleanField(default=True)
    last_seen = models.DateTimeField(null=True, blank=True, db_index=True, editable=False)
    last_turn_email = models.DateTimeField(null=True, blank=True, editable=False)

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Also create or rename the account's Player, which always has the same name."""
        with transaction.atomic():
            super().save(*args, **kwargs)
            if "username" in (kwargs.get("update_fields") or ["username"]):
                name = self.username
                names = {"name": name, "handle": name, "key": name_key(name)}
                Player.objects.update_or_create(user=self, defaults=names)

    def clean(self) -> None:
        super().clean()
        if Player.objects.named_like(self.username).exclude(user=self.pk or 0).exists():
            raise ValidationError({"username": NAME_TAKEN})

    @property
    def zone(self) -> ZoneInfo:
        return zone_named(self.time_zone)

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name


class PlayerQuerySet(models.QuerySet["Player"]):
    def bot(self, level: str) -> "Player":
        """The player of the built-in bot of this level, created on first use."""
        handle = f"{Player.Kind.BOT}:{level}"
        return self.get_or_create(handle=handle, name=handle, kind=Player.Kind.BOT)[0]

    def create_unregistered(self, kind: "Player.Kind", name: str) -> "Player":
        """Create a guest or a visitor, whose name need not be unique."""
        return self.create(kind=kind, name=name, handle=f"{kind}:{new_id()}")

    def by_any_id(self, ids: Collection[int]) -> dict[int, "Player"]:
        """Like `in_bulk`, but a merged player's id maps to the player they were merged into."""
        found = self.in_bulk(ids)
        if merged := set(ids) - set(found):
            former = MergedPlayer.objects.filter(pk__in=merged).select_related("player")
            found |= {each.pk: each.player for each in former}
        return found

    def named_like(self, name: str) -> "PlayerQuerySet":
        """The accounts whose name looks like this one, ignoring case and look-alike letters."""
        return self.filter(key__in=keys_like(name))

    def account_named(self, name: str) -> "Player | None":
        """The active account with exactly this name, ignoring case."""
        found = self.named_like(name).filter(user__is_active=True).select_related("user")
        return next((each for each in found if caseless(each.name) == caseless(name)), None)


class Player(models.Model):
    """Anyone who can take a seat and have results, with or without an account.

    `name` is what pages show. `handle` is unique, and identifies the player in URLs. `key` is an
    account's `name_key`, and keeps look-alike names from being registered.
    """

    class Kind(models.TextChoices):
        ACCOUNT = "account"
        BOT = "bot"  # A built-in bot, such as bot:easy.
        GUEST = "guest"  # Has no account, and plays in person in a club.
        VISITOR = "visitor"  # Tries a game without signing up.
        FORMER = "former"  # Deleted their account.

    kind = models.CharField(max_length=7, choices=Kind, default=Kind.ACCOUNT)
    name = models.CharField(max_length=80)
    handle = models.CharField(max_length=40, unique=True, help_text="Names it in addresses.")
    key = models.CharField(
        max_length=KEY_LENGTH, unique=True, null=True, blank=True, editable=False
    )
    user = models.OneToOneField(User, models.SET_NULL, null=True, blank=True)

    objects: ClassVar = PlayerQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.level.capitalize()} bot" if self.level else self.name

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.handle])

    @property
    def level(self) -> str:
        """The difficulty level of a built-in bot, or "" for any other player."""
        return self.handle.partition(":")[2] if self.kind == self.Kind.BOT else ""

    @property
    def is_bot(self) -> bool:
        """Whether this is a built-in bot, or an account that a program plays."""
        return bool(self.level or (self.user and self.user.is_bot))


class MergedPlayer(models.Model):
    """Maps the id and handle of a merged player to the new player, so that old links still work."""

    id = models.BigIntegerField(primary_key=True)
    handle = models.CharField(max_length=40, unique=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="merged")

    def __str__(self) -> str:
        return self.handle


class Token(models.Model):
    """A personal API token. Only the hash of its secret is stored."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    read_only = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    last_used = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name


class WordedModel(models.Model):
    """A message stored as a template's name, an actor and values, and rendered when it is read.

    See `notifications.wording`, which can also render many rows with one query.
    """

    kind = models.CharField(max_length=60, blank=True)
    actor = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    values = models.JSONField(default=dict, blank=True)
    text = models.TextField(blank=True, help_text="The sentence of an old row, which has no kind.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.worded()

    def worded(self, zone: ZoneInfo | None = None) -> str:
        """Render the message, with times in `zone` or else in the current time zone."""
        from portal.accounts.notifications.wording import render_sentences

        return render_sentences([self], zone)[0]


class Notice(WordedModel):
    """A message to one user, for the site, email and push. Send one with a NoticeKind.

    `email_due` is when to try the email next. It is null once there is nothing left to send.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    path = models.CharField(max_length=300)
    fallback = models.CharField(max_length=300, blank=True, help_text="For when `path` is gone.")
    created_at = models.DateTimeField(default=timezone.now)
    listed = models.BooleanField(default=True, db_default=True, help_text="On the site.")
    read = models.BooleanField(default=False)
    email_due = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.worded(self.user.zone)


class HolidayQuerySet(models.QuerySet["Holiday"]):
    def current(self) -> "HolidayQuerySet":
        """The holidays that have not ended."""
        return self.filter(end__gt=timezone.now())


class Holiday(models.Model):
    """A period in which a player's clocks in turn-based games are paused."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="holidays")
    start = models.DateTimeField()
    end = models.DateTimeField(db_index=True)

    objects: ClassVar = HolidayQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.player} until {self.end:%Y-%m-%d}"
