import elevens_site.moderation.models
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('moderation', '0001_initial'),
    ]

    operations = [
        migrations.AlterField(
            model_name='report',
            name='reason',
            field=models.CharField(choices=elevens_site.moderation.models.reason_choices, max_length=8),
        ),
    ]
