import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0004_club_staff_run"),
        ("competitions", "0006_deals_and_quorum"),
    ]

    operations = [
        migrations.CreateModel(
            name="HouseClub",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_on", models.BooleanField(default=False)),
                (
                    "club",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="clubs.club",
                    ),
                ),
                (
                    "suspended",
                    models.ManyToManyField(
                        help_text="Those that switching it off cancelled.",
                        related_name="+",
                        to="competitions.competition",
                    ),
                ),
            ],
        ),
    ]
