from django.db import migrations, models


class Migration(migrations.Migration):
    """Since 0003, MatchPlayer has repeated what these columns hold."""

    dependencies = [("games", "0006_receipts")]

    operations = [
        migrations.RemoveConstraint("match", "two_different_players"),
        migrations.RemoveConstraint("match", "first_once_per_round"),
        migrations.RemoveConstraint("match", "second_once_per_round"),
        migrations.RemoveField("match", "first"),
        migrations.RemoveField("match", "second"),
        migrations.AddConstraint(
            "matchplayer", models.UniqueConstraint(fields=("match", "order"), name="one_player_per_turn")
        ),
    ]
