from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('leaderboards', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Removal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('revision', models.BigIntegerField(db_index=True)),
                ('table', models.CharField(max_length=60)),
                ('row_ids', models.JSONField()),
            ],
        ),
        migrations.AlterField(
            model_name='total',
            name='season',
            field=models.CharField(max_length=10),
        ),
    ]
