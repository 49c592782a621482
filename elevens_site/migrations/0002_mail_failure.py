from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('elevens_site', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='MailFailure',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField()),
                ('reason', models.CharField(max_length=80)),
            ],
        ),
    ]
