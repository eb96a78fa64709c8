from typing import Any

from django.db import migrations, models


def byes_into_rows(apps: Any, schema_editor: Any) -> None:
    bye, rounds = apps.get_model("games", "Bye"), apps.get_model("games", "Round").objects.exclude(bye=None)
    bye.objects.bulk_create(bye(round_id=pk, seat_id=seat) for pk, seat in rounds.values_list("pk", "bye"))
    # PostgreSQL alters no table whose keys are still to be checked.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_half_scores"),
        ("registration", "0008_erased_counts"),
    ]

    operations = [
        migrations.AddField(
            model_name="requestedbye",
            name="drawn_in",
            field=models.ForeignKey(null=True, on_delete=models.CASCADE, related_name="+", to="games.round"),
        ),
        migrations.AddField(
            model_name="stage",
            name="follows_early_end",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="stage",
            name="groups",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stage", models.PositiveSmallIntegerField()),
                ("half_points", models.SmallIntegerField()),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("struck_out", models.BooleanField(default=False)),
                (
                    "seat",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="adjustments", to="registration.seat"),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Bye",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "round",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="byes", to="games.round"),
                ),
                (
                    "seat",
                    models.ForeignKey(on_delete=models.RESTRICT, related_name="byes", to="registration.seat"),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [models.UniqueConstraint(fields=("round", "seat"), name="one_bye_per_round")],
            },
        ),
        migrations.CreateModel(
            name="GroupMember",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("group", models.PositiveSmallIntegerField()),
                ("annulled", models.BooleanField(default=False)),
                (
                    "seat",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="registration.seat"),
                ),
                (
                    "stage",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="members", to="games.stage"),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [models.UniqueConstraint(fields=("stage", "seat"), name="in_one_group_per_stage")],
            },
        ),
        migrations.RunPython(byes_into_rows),
        migrations.RemoveField("round", "bye"),
    ]
