from django.apps.registry import Apps
from django.db import migrations


def add_players(apps: Apps, schema_editor: object) -> None:
    player = apps.get_model("games", "MatchPlayer")
    matches = apps.get_model("games", "Match").objects.values_list("pk", "round_id", "first_id", "second_id")
    rows = [
        player(match_id=match, round_id=round_, seat_id=seat, order=order)
        for match, round_, *seats in matches
        for order, seat in enumerate(seats)
    ]
    player.objects.bulk_create(rows, batch_size=2000)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_formats")]

    operations = [migrations.RunPython(add_players, migrations.RunPython.noop)]
