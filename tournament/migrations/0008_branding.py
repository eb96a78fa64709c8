from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournament", "0007_stages")]

    operations = [
        migrations.RemoveConstraint("picture", "one_crest"),
        migrations.RenameModel("Look", "Branding"),
        migrations.RenameField("picture", "look", "branding"),
        migrations.AlterField(
            "branding", "event", models.OneToOneField("tournament.event", models.CASCADE, related_name="branding")
        ),
        migrations.AddConstraint(
            "picture", models.UniqueConstraint(fields=["branding"], condition=models.Q(is_crest=True), name="one_crest")
        ),
    ]
