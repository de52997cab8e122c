from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0002_absence_and_site_time")]

    operations = [
        migrations.AddField(
            model_name="match",
            name="coached",
            field=models.BooleanField(default=False, help_text="Its player had the coach's help."),
        ),
        migrations.AddField(
            model_name="match",
            name="retried",
            field=models.BooleanField(
                default=False,
                help_text="Begun from a position of another game, so no figure counts it.",
            ),
        ),
    ]
