from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='JobState',
            fields=[
                ('name', models.CharField(max_length=40, primary_key=True, serialize=False)),
                ('free_at', models.DateTimeField(help_text='Until then it is running, or resting after a run.')),
                ('holder', models.CharField(blank=True, max_length=32)),
                ('succeeded_at', models.DateTimeField(null=True)),
                ('error', models.TextField(blank=True, help_text='Of the last run, if it failed.')),
            ],
        ),
    ]
