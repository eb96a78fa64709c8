from typing import Any

from django.db import migrations, models


def into_stages(apps: Any, schema_editor: Any) -> None:
    """A game's rounds become one stage, and its finals the next, or the only one."""
    for game in apps.get_model("tournament", "Game").objects.all():
        rounds = game.rounds.filter(finals=False)
        if rounds.exists():
            rounds.update(stage=game.stages.create(number=1))
        if game.finals_drawn:
            stage = game.stages.create(number=game.stages.count() + 1, seeded=True)
            game.rounds.filter(finals=True).update(stage=stage)
            for seed in game.seeds.all():
                stage.entrants.create(seat_id=seed.seat_id, rank=seed.rank)
    # PostgreSQL alters no table whose keys are still to be checked.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("games", "0007_a_match_has_players")]

    operations = [
        migrations.CreateModel(
            "Stage",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.ForeignKey("tournament.game", models.CASCADE, related_name="stages")),
                ("number", models.PositiveSmallIntegerField()),
                ("seeded", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["number"],
                "constraints": [models.UniqueConstraint(fields=("game", "number"), name="stage_drawn_once")],
            },
        ),
        migrations.CreateModel(
            "Entrant",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stage", models.ForeignKey("games.stage", models.CASCADE, related_name="entrants")),
                ("seat", models.ForeignKey("registration.seat", models.RESTRICT, related_name="seeds")),
                ("rank", models.PositiveSmallIntegerField()),
            ],
            options={
                "ordering": ["rank"],
                "constraints": [
                    models.UniqueConstraint(fields=("stage", "rank"), name="rank_given_once"),
                    models.UniqueConstraint(fields=("stage", "seat"), name="seeded_once_per_stage"),
                ],
            },
        ),
        migrations.AddField(
            "round", "stage", models.ForeignKey("games.stage", models.CASCADE, null=True, related_name="rounds")
        ),
        migrations.RunPython(into_stages),
        migrations.AlterField(
            "round", "stage", models.ForeignKey("games.stage", models.CASCADE, related_name="rounds")
        ),
        migrations.RemoveField("round", "finals"),
        migrations.DeleteModel("Seed"),
    ]
