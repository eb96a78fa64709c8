from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0010_sports"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="seeded",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="game",
            name="stage_settings",
            field=models.JSONField(blank=True, default=list),
        ),
    ]
