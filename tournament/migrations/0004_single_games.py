from django.apps.registry import Apps
from django.db import migrations, models


def mark_single_games(apps: Apps, schema_editor: object) -> None:
    """Begun events, and those loaded from a record, score as before."""
    events = apps.get_model("tournament", "Event").objects
    untouched = events.exclude(games__rounds__isnull=False).exclude(history__action="event_loaded")
    single = untouched.annotate(count=models.Count("games")).filter(count=1)
    events.filter(pk__in=[event.pk for event in single]).update(single_game=True)


class Migration(migrations.Migration):
    dependencies = [("tournament", "0003_formats_categories_and_teams"), ("games", "0001_initial")]

    operations = [migrations.RunPython(mark_single_games, migrations.RunPython.noop)]
