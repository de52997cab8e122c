from typing import Any, ClassVar
from urllib.parse import quote

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils import timezone

from portal.accounts.names import KEY_LENGTH, caseless, keys_like, name_key, validate_name
from portal.ids import new_id


class User(AbstractUser):
    """An account. One that staff have suspended is not `is_active`."""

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
        """Every account has a Player of the same name."""
        with transaction.atomic():
            super().save(*args, **kwargs)
            if "username" in (kwargs.get("update_fields") or ["username"]):
                name = self.username
                names = {"name": name, "handle": name, "key": name_key(name)}
                Player.objects.update_or_create(user=self, defaults=names)

    def clean(self) -> None:
        super().clean()
        if Player.objects.named_like(self.username).exclude(user=self.pk or 0).exists():
            raise ValidationError({"username": "That name, or one very like it, is taken."})

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name


class PlayerQuerySet(models.QuerySet["Player"]):
    def bot(self, level: str) -> "Player":
        handle = f"{Player.Kind.BOT}:{level}"
        return self.get_or_create(handle=handle, name=handle, kind=Player.Kind.BOT)[0]

    def create_unregistered(self, kind: "Player.Kind", name: str) -> "Player":
        """A guest or a visitor, whose name need not be unique."""
        return self.create(kind=kind, name=name, handle=f"{kind}:{new_id()}")

    def named_like(self, name: str) -> "PlayerQuerySet":
        """The accounts that this name could pass for."""
        return self.filter(key__in=keys_like(name))

    def account_named(self, name: str) -> "Player | None":
        found = self.named_like(name).filter(user__is_active=True).select_related("user")
        return next((each for each in found if caseless(each.name) == caseless(name)), None)


class Player(models.Model):
    """A name that holds results."""

    class Kind(models.TextChoices):
        ACCOUNT = "account"
        BOT = "bot"  # One of ours, such as bot:easy.
        GUEST = "guest"  # Plays in a club, over the table.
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
        return f"/players/{quote(self.handle, safe=':')}/"

    @property
    def level(self) -> str:
        """The strength of one of our bots; empty for anyone else."""
        return self.handle.partition(":")[2] if self.kind == self.Kind.BOT else ""

    @property
    def is_bot(self) -> bool:
        """One of our bots, or an account that a program plays."""
        return bool(self.level or (self.user and self.user.is_bot))


class Token(models.Model):
    """A key to the API. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    read_only = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    last_used = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name


class Notice(models.Model):
    """Something that a person should know, shown on the site and perhaps sent by email."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    text = models.TextField()
    path = models.CharField(max_length=300)
    created_at = models.DateTimeField(default=timezone.now)
    read = models.BooleanField(default=False)
    email_due = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text


class HolidayQuerySet(models.QuerySet["Holiday"]):
    def current(self) -> "HolidayQuerySet":
        return self.filter(end__gt=timezone.now())


class Holiday(models.Model):
    """Days on which a player's turn-based clocks stand still."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="holidays")
    start = models.DateTimeField()
    end = models.DateTimeField(db_index=True)

    objects: ClassVar = HolidayQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.player} until {self.end:%Y-%m-%d}"
