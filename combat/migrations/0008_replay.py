"""A step keeps what it takes to add a Character Point to one of its rolls."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0007_notes_and_order"),
    ]

    operations = [
        migrations.AddField(
            model_name="logentry",
            name="replay",
            field=models.BinaryField(default=b""),
        ),
    ]
