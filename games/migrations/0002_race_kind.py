import games.models.kinds
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models


def name_the_rounds(apps: Apps, schema_editor: object) -> None:
    apps.get_model("games", "Race").objects.exclude(room=None).update(kind="room")


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="race",
            name="race_is_daily_or_private",
        ),
        migrations.AddField(
            model_name="race",
            name="kind",
            field=models.CharField(
                choices=games.models.kinds.kind_choices, default="daily", max_length=8
            ),
        ),
        migrations.RunPython(name_the_rounds, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind", "daily"), ("day", None), _connector="XOR"),
                name="day_if_daily",
            ),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind", "room"), ("room", None), _connector="XOR"),
                name="room_if_round",
            ),
        ),
    ]
