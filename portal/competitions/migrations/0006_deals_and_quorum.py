import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("competitions", "0005_formats_as_classes"),
        ("matches", "0003_coached_and_retried"),
    ]

    operations = [
        migrations.AddField(
            model_name="competition",
            name="quorum",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="A season starts by itself once so many have entered.",
                null=True,
            ),
        ),
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("seed", models.CharField(help_text="In hexadecimal.", max_length=32)),
                ("character", models.CharField(blank=True, max_length=30)),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closes_at", models.DateTimeField()),
                ("reminded", models.BooleanField(default=False, help_text="That it closes soon.")),
                ("is_closed", models.BooleanField(default=False)),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deals",
                        to="competitions.competition",
                    ),
                ),
                (
                    "par",
                    models.OneToOneField(
                        blank=True,
                        help_text="The strongest bot's game. It begins with the first attempt.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="par_of",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="competitions.entry",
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
                    "deal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="competitions.deal",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(fields=("competition", "number"), name="one_deal"),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(fields=("deal", "entry"), name="one_deal_attempt"),
        ),
    ]
