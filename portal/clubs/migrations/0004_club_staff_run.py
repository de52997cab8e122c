from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0003_list_removed_guests"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="staff_run",
            field=models.BooleanField(
                default=False,
                help_text="The site's staff act as its organisers, so it needs no others.",
            ),
        ),
    ]
