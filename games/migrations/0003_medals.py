from django.apps.registry import Apps
from django.db import migrations, models

from games.deals.pace import gold_ms
from games.engine.game import Game
from games.engine.variants import VARIANTS


def set_medal_times(apps: Apps, schema_editor: object) -> None:
    for name in ("Race", "SpareDeal"):
        deals = apps.get_model("games", name).objects
        for pk, game, deck, line in deals.values_list("pk", "game", "deck", "solution"):
            dealt = Game(VARIANTS[game], tuple(deck.split()))
            deals.filter(pk=pk).update(gold_ms=gold_ms(dealt, line))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_race_kind"),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="pacers",
            field=models.JSONField(
                blank=True,
                default=list,
                help_text="Those that were dealt in: each one's rating and ms.",
            ),
        ),
        *(
            migrations.AddField(
                model_name=name,
                name="gold_ms",
                field=models.PositiveIntegerField(
                    default=0, help_text="The time for a gold medal."
                ),
                preserve_default=False,
            )
            for name in ("race", "sparedeal")
        ),
        migrations.RunPython(set_medal_times, migrations.RunPython.noop),
    ]
