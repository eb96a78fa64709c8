from secrets import token_hex

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_those_who_asked(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """An erased entry was its owner's request, unless the history shows only an erasure of everyone."""
    history, same = apps.get_model("tournament", "HistoryEntry").objects, apps.get_model("standings", "SamePerson")
    asked = set(history.filter(action="erased").values_list("event_id", "people"))
    wholly_erased = set(history.filter(action="everyone_erased").values_list("event_id", flat=True))
    erased = apps.get_model("registration", "Person").objects.filter(erased=True)
    for season, event in apps.get_model("standings", "Meeting").objects.values_list("season_id", "event_id"):
        for person in erased.filter(event=event):
            if (event, f",{person.number},") in asked or event not in wholly_erased:
                row, _is_new = same.objects.get_or_create(
                    season_id=season, person=person, defaults={"mark": token_hex(16)}
                )
                same.objects.filter(season=season, mark=row.mark).update(forgotten=True)


class Migration(migrations.Migration):
    dependencies = [("standings", "0004_projector")]

    operations = [
        migrations.AddField(model_name="sameperson", name="forgotten", field=models.BooleanField(default=False)),
        migrations.RunPython(mark_those_who_asked, migrations.RunPython.noop),
    ]
