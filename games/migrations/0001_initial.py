import django.db.models.deletion
import django.utils.timezone
import games.codes
import games.models.races
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Ledger",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.BigIntegerField()),
                (
                    "removals",
                    models.BigIntegerField(help_text="How many of those changes deleted rows."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Room",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(default=games.codes.new_code, max_length=12, unique=True),
                ),
                ("game", models.CharField(choices=games.models.races.game_choices, max_length=40)),
                ("active_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="SpareDeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(choices=games.models.races.game_choices, max_length=40)),
                ("seed", models.CharField(max_length=64)),
                ("deck", models.CharField(max_length=155)),
                ("solution", models.JSONField()),
                (
                    "win_rate",
                    models.FloatField(help_text="Of a sensible player who cannot see the talon."),
                ),
                ("difficulty", models.PositiveSmallIntegerField(help_text="From 0 to 100.")),
            ],
            options={
                "abstract": False,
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
                    "started_at",
                    models.DateTimeField(help_text="When the cards were first sent.", null=True),
                ),
                ("status", models.CharField(default="playing", max_length=8)),
                ("n", models.PositiveSmallIntegerField(default=0, verbose_name="moves")),
                (
                    "cleared",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="The most it ever had cleared."
                    ),
                ),
                (
                    "ms",
                    models.PositiveIntegerField(
                        default=0, help_text="When it first got there, on its clock."
                    ),
                ),
                ("undos", models.PositiveSmallIntegerField(default=0)),
                ("reached_at_ms", models.BigIntegerField(help_text="The same moment, since 1970.")),
                (
                    "held",
                    models.BooleanField(
                        default=False, help_text="Too fast to list without approval."
                    ),
                ),
                ("evidence", models.CharField(blank=True, max_length=400)),
                ("approved", models.BooleanField(default=False)),
                ("voided", models.BooleanField(default=False)),
                (
                    "unranked",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("seen", "The player has seen the deal"),
                            (
                                "second",
                                "The player had started this race before, in another browser",
                            ),
                        ],
                        max_length=8,
                    ),
                ),
                ("in_review", models.BooleanField(default=False)),
                (
                    "revision",
                    models.BigIntegerField(help_text="The ledger's revision at the last change."),
                ),
                (
                    "recount",
                    models.BooleanField(
                        default=False, help_text="Its result has news for any totals."
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "permissions": [
                    ("moderate", "Can watch any replay, and approve, void or restore results")
                ],
            },
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "attempt_id",
                        "number",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("text", models.CharField(max_length=6)),
                ("ms", models.PositiveIntegerField(help_text="On the attempt's clock.")),
                (
                    "attempt",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="games.attempt",
                    ),
                ),
            ],
            options={
                "ordering": ["attempt_id", "number"],
            },
        ),
        migrations.CreateModel(
            name="Race",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(choices=games.models.races.game_choices, max_length=40)),
                ("seed", models.CharField(max_length=64)),
                ("deck", models.CharField(max_length=155)),
                ("solution", models.JSONField()),
                (
                    "win_rate",
                    models.FloatField(help_text="Of a sensible player who cannot see the talon."),
                ),
                ("difficulty", models.PositiveSmallIntegerField(help_text="From 0 to 100.")),
                ("day", models.DateField(blank=True, null=True)),
                ("opens_at", models.DateTimeField()),
                ("closes_at", models.DateTimeField()),
                (
                    "settled",
                    models.BooleanField(
                        default=False, help_text="Unfinished attempts have expired."
                    ),
                ),
                (
                    "settled_players",
                    models.PositiveIntegerField(default=0, help_text="Counted at the close."),
                ),
                (
                    "cancelled",
                    models.CharField(
                        blank=True, max_length=200, verbose_name="reason for cancelling"
                    ),
                ),
                (
                    "seen_by",
                    models.ManyToManyField(
                        blank=True, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rounds",
                        to="games.room",
                    ),
                ),
            ],
            options={
                "permissions": [("see_deal", "Can see secret deals, and then plays them unranked")],
            },
        ),
        migrations.AddField(
            model_name="attempt",
            name="race",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="attempts",
                to="games.race",
            ),
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.room",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["player", "race"], name="attempts_by_player"),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["race", "revision"], name="attempts_by_revision"),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("recount", True)), fields=["id"], name="attempts_to_recount"
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("in_review", True)), fields=["id"], name="attempts_in_review"
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                condition=models.Q(("unranked", "second"), _negated=True),
                fields=("player", "race"),
                name="one_attempt_each",
            ),
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(
                condition=models.Q(("settled", False)), fields=["closes_at"], name="races_to_settle"
            ),
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(fields=["day"], name="races_by_day"),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.UniqueConstraint(fields=("game", "day"), name="one_race_a_day"),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.CheckConstraint(
                condition=models.Q(("day", None), ("room", None), _connector="XOR"),
                name="race_is_daily_or_private",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("room", "player"), name="one_seat_each"),
        ),
    ]
