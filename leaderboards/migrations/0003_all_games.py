from django.apps.registry import Apps
from django.db import migrations


def count_again(apps: Apps, schema_editor: object) -> None:
    """The job that counts points then puts every earlier result on the boards of all games."""
    ended = apps.get_model('games', 'Attempt').objects.exclude(status__in=('playing', 'stuck'))
    ended.filter(race__day__isnull=False).update(recount=True)


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0003_medals'),
        ('leaderboards', '0002_days_and_removals'),
    ]

    operations = [
        migrations.RunPython(count_again, migrations.RunPython.noop),
    ]
