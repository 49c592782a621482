from typing import Any

from django.db import migrations, models
from django.db.models import Exists, OuterRef


def spare_races_with_results(apps: Any, schema_editor: Any) -> None:
    attempts = apps.get_model("games", "Attempt").objects.filter(race=OuterRef("pk"))
    apps.get_model("games", "Race").objects.filter(Exists(attempts)).update(asks_confirmation=False)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_unconfirmed_ms"),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="asks_confirmation",
            field=models.BooleanField(
                db_default=True,
                default=True,
                help_text="Off for races that were run before that rule.",
            ),
        ),
        migrations.RunPython(spare_races_with_results, migrations.RunPython.noop),
    ]
