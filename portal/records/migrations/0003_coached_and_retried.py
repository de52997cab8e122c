from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("records", "0002_where_a_game_counts")]

    operations = [
        migrations.AddField(
            model_name="record",
            name="coached",
            field=models.BooleanField(default=False, help_text="Its player had the coach's help."),
        ),
        migrations.AddField(
            model_name="record",
            name="retried",
            field=models.BooleanField(
                default=False,
                help_text="Begun from a position of another game, so no figure counts it.",
            ),
        ),
    ]
