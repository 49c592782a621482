import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0006_asks_confirmation'),
        ('leaderboards', '0004_fields'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='RatingChange',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rivals', models.JSONField(help_text="Each one's mu, sigma and races, and who was ahead.")),
                ('before', models.IntegerField(help_text='Empty while the result does not count.', null=True)),
                ('after', models.IntegerField(null=True)),
                ('attempt', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='rating_change', to='games.attempt')),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.CharField(max_length=40)),
                ('asked_at', models.DateTimeField()),
                ('state', models.CharField(choices=[('waiting', 'Waiting'), ('no deal', 'Turned away, since the stock of deals had run out'), ('matched', 'Matched'), ('dealt', 'The cards were sent'), ('over', 'Over')], db_index=True, default='waiting', max_length=8)),
                ('missed', models.PositiveSmallIntegerField(default=0, help_text='Roll calls, in a row.')),
                ('attempt', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='entry', to='games.attempt')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'verbose_name_plural': 'entries',
                'constraints': [models.UniqueConstraint(condition=models.Q(('state', 'waiting')), fields=('player', 'game'), name='one_wait_each')],
            },
        ),
        migrations.CreateModel(
            name='Rating',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.CharField(max_length=40)),
                ('mu', models.FloatField(help_text='The rating, before rounding.')),
                ('sigma', models.FloatField(help_text='How far out it may be.')),
                ('races', models.PositiveIntegerField()),
                ('form', models.FloatField(help_text='What the times of recent wins are worth.', null=True)),
                ('raced_at', models.DateTimeField()),
                ('player', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(fields=['game', '-mu'], name='ratings_in_order')],
                'constraints': [models.UniqueConstraint(fields=('player', 'game'), name='one_rating_each')],
            },
        ),
    ]
