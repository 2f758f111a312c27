"""Which snapshots players have never seen, and what they saw of a fight that an undo took off show."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('combat', '0004_situation_in_the_fight'),
    ]

    operations = [
        migrations.CreateModel(
            name='TakenOffShow',
            fields=[
                ('encounter', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='combat.encounter')),
                ('position', models.PositiveIntegerField(blank=True, null=True)),
                ('numbers', models.JSONField(default=dict)),
            ],
        ),
        migrations.AddField(
            model_name='snapshot',
            name='private',
            field=models.BooleanField(default=False),
        ),
    ]
