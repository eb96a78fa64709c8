from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("standings", "0006_prizes"),
    ]

    operations = [
        migrations.AddField(
            model_name="throw",
            name="stage",
            field=models.PositiveSmallIntegerField(null=True),
        ),
    ]
