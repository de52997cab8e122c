import datetime

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import portal.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("clubs", "0001_initial"),
        ("matches", "0001_initial"),
        ("records", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Competition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=portal.ids.new_id, editable=False, max_length=14, unique=True
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("league", "League"),
                            ("ladder", "Ladder"),
                            ("swiss", "Swiss tournament"),
                            ("round_robin", "Round robin"),
                            ("knockout", "Knockout"),
                        ],
                        max_length=11,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("description", models.TextField(blank=True, max_length=2000)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open for entries"),
                            ("running", "Under way"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="open",
                        max_length=9,
                    ),
                ),
                ("starts_at", models.DateTimeField(blank=True, null=True)),
                ("ends_at", models.DateTimeField(blank=True, null=True)),
                ("paused_at", models.DateTimeField(blank=True, null=True)),
                ("due_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("game", models.CharField(max_length=30)),
                ("seats", models.PositiveSmallIntegerField(default=4)),
                ("options", models.JSONField(blank=True, default=dict)),
                ("over_the_table", models.BooleanField(default=False)),
                ("rated", models.BooleanField(default=True)),
                ("allow_bots", models.BooleanField(default=False)),
                (
                    "clock_kind",
                    models.CharField(
                        blank=True, choices=[("live", "Live"), ("days", "Days")], max_length=4
                    ),
                ),
                ("bank", models.PositiveIntegerField(default=0)),
                ("increment", models.PositiveIntegerField(default=0)),
                ("round_length", models.DurationField()),
                ("round_break", models.DurationField(default=datetime.timedelta(0))),
                (
                    "unfinished",
                    models.CharField(
                        choices=[
                            (
                                "played_out",
                                "A bot plays every seat to the end, and those places count",
                            ),
                            ("shared", "The players share the places"),
                            ("void", "The game is void, and nobody scores"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "seeding",
                    models.CharField(
                        choices=[
                            ("rating", "By rating"),
                            ("roster", "In the order of the entry list"),
                        ],
                        default="rating",
                        max_length=6,
                    ),
                ),
                ("capacity", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("check_in", models.DurationField(default=datetime.timedelta(0))),
                ("check_in_announced", models.BooleanField(default=False)),
                ("points", models.JSONField(blank=True, default=list)),
                ("short_points", models.JSONField(blank=True, default=list)),
                ("bye_points", models.FloatField(default=0)),
                ("round_count", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("final_table", models.BooleanField(default=False)),
                ("advance", models.PositiveSmallIntegerField(default=1)),
                (
                    "series",
                    models.CharField(default=portal.ids.new_id, editable=False, max_length=14),
                ),
                ("season", models.PositiveSmallIntegerField(default=1)),
                ("division_size", models.PositiveSmallIntegerField(default=7)),
                ("tier_widths", models.JSONField(blank=True, default=list)),
                ("promoted", models.PositiveSmallIntegerField(default=2)),
                ("cycles", models.PositiveSmallIntegerField(default=1)),
                ("waves", models.PositiveSmallIntegerField(default=1)),
                ("repeats", models.BooleanField(default=True)),
                ("season_break", models.DurationField(default=datetime.timedelta(days=7))),
                ("reach", models.PositiveSmallIntegerField(default=3)),
                ("open_challenges", models.PositiveSmallIntegerField(default=2)),
                ("answer_within", models.DurationField(default=datetime.timedelta(days=3))),
                ("rematch_after", models.DurationField(default=datetime.timedelta(days=7))),
                ("idle_after", models.DurationField(default=datetime.timedelta(days=30))),
                ("drop_rungs", models.PositiveSmallIntegerField(default=2)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="competitions",
                        to="clubs.club",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="records.edition"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("asked", "Asked to reconfirm"),
                            ("entered", "Entered"),
                            ("waiting", "On the waiting list"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="entered",
                        max_length=9,
                    ),
                ),
                ("entered_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("checked_in", models.BooleanField(default=False)),
                ("seed", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "division",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="From 1. Before the start, only if placed by hand.",
                        null=True,
                    ),
                ),
                (
                    "rank",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="The rung on a ladder, or the final rank in a division.",
                        null=True,
                    ),
                ),
                (
                    "active_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="Idleness counts from here."
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="competitions.competition",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="Fixture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=portal.ids.new_id, editable=False, max_length=14, unique=True
                    ),
                ),
                ("division", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "number",
                    models.PositiveIntegerField(help_text="Within its round, division or ladder."),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("proposed", "Awaiting an answer"),
                            ("planned", "To come"),
                            ("playing", "Being played"),
                            ("reported", "Awaiting confirmation"),
                            ("finished", "Finished"),
                            ("void", "Void"),
                            ("bye", "Bye"),
                        ],
                        default="planned",
                        max_length=8,
                    ),
                ),
                ("deadline", models.DateTimeField(blank=True, null=True)),
                (
                    "reminded",
                    models.BooleanField(default=False, help_text="That the deadline is near."),
                ),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0, help_text="Counts the results reported."
                    ),
                ),
                ("disputed", models.BooleanField(default=False)),
                (
                    "challenger",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="competitions.entry",
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fixtures",
                        to="competitions.competition",
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to="matches.match",
                    ),
                ),
                (
                    "record",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to="records.record",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "ordering": ["round_id", "pk"],
            },
        ),
        migrations.CreateModel(
            name="LadderEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("join", "Join"),
                            ("leave", "Leave"),
                            ("result", "Result"),
                            ("drop", "Drop"),
                        ],
                        max_length=6,
                    ),
                ),
                ("rungs", models.PositiveSmallIntegerField(default=0)),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ladder_events",
                        to="competitions.competition",
                    ),
                ),
                ("entries", models.ManyToManyField(related_name="+", to="competitions.entry")),
                (
                    "fixture",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="competitions.fixture",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="LogLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "template",
                    models.TextField(
                        help_text="May hold {player}, {other} and seats, such as {0}."
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=300)),
                (
                    "actor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="competitions.competition",
                    ),
                ),
                (
                    "fixture",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="competitions.fixture",
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Nudge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "fixture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="competitions.fixture",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("is_final", models.BooleanField(default=False)),
                (
                    "starts_at",
                    models.DateTimeField(blank=True, help_text="Set once it is next.", null=True),
                ),
                ("started", models.BooleanField(default=False)),
                ("finished", models.BooleanField(default=False)),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="competitions.competition",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="fixture",
            name="round",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="fixtures",
                to="competitions.round",
            ),
        ),
        migrations.CreateModel(
            name="Side",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                (
                    "line",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="In a knockout's bracket."
                    ),
                ),
                ("accepted", models.BooleanField(default=True)),
                ("absent", models.BooleanField(default=False)),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("score", models.IntegerField(blank=True, null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="competitions.entry",
                    ),
                ),
                (
                    "fixture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="competitions.fixture",
                    ),
                ),
                (
                    "substitute",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "ordering": ["seat"],
            },
        ),
        migrations.AddConstraint(
            model_name="competition",
            constraint=models.UniqueConstraint(fields=("series", "season"), name="one_season"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("competition", "player"), name="one_entry"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("competition", "number"), name="one_round"),
        ),
        migrations.AddConstraint(
            model_name="side",
            constraint=models.UniqueConstraint(fields=("fixture", "entry"), name="one_side"),
        ),
    ]
