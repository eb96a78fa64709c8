"""Puts marks in place of the event's details in the organisers' own texts. Consents keep their wording."""

import re
from datetime import date, datetime
from typing import Any

from django.db import migrations
from django.utils import timezone

from registration.terms.placeholders import PLACEHOLDERS, details_of, language_of, put_placeholders, spellings

DATES = {"keep_until": "until", "starts_at": "start", "signup_deadline": "deadline"}
# In a standard sentence, a detail is known by its place, even if the event that it came from is renamed or deleted.
STANDARD = {
    "event": r"(?<=is used to organise “).+?(?=”: for the)|(?<=do organizacji turnieju „).+?(?=”: do zapisów)",
    "organiser": r"(?<=data is )the event's organiser(?=\.)|(?<=osobowych jest )organizator turnieju(?=\.)",
    "contact": r"(?<=officer: )in person, at the registration desk(?=\.)|(?<=danych: )osobiście, w rejestracji(?=\.)",
    "until": r"(?<=kept until )the event has been accounted for(?=\.)"
    r"|(?<=przechowujemy do )czasu rozliczenia turnieju(?=\.)",
    "rulebook": r"(?:(?<=rules of the event \()|(?<=regulamin turnieju \()).+?, (?:added on|dodany) [\d.]+(?=\))",
}
# Only in a copy that nobody has edited. Elsewhere the organiser may have promised a date of their own.
COPIED_DATE = r"(?:(?<=It is kept until )|(?<=Dane przechowujemy do ))\d{1,2} \w+ \d{4}(?=\.)"


def ever_spelt(event: Any) -> dict[str, str]:
    """The spellings of its details, and of the dates that its history says it had."""
    found = spellings(details_of(event))
    for data in event.history.filter(action="event_edited").values_list("data", flat=True):
        for field, detail in DATES.items():
            if before := (data.get("changes", {}).get(field) or [None])[0]:
                day = (
                    timezone.localdate(datetime.fromisoformat(before)) if "T" in before else date.fromisoformat(before)
                )
                found = spellings({detail: day}) | found
    return found


def with_marks(wording: Any, earlier: list[Any], spelt: dict[int, dict[str, str]]) -> str:
    """Nothing says what a copy was made from, so a line's original is any earlier event whose text has that line."""
    event, language, lines = wording.event, language_of(wording.text), []
    actions = set(event.history.values_list("action", flat=True).distinct())
    is_copy = "event_copied" in actions
    # A controller or contact that the event has no box filled in for would be lost.
    blank = {detail for detail in ("organiser", "contact") if not getattr(event, detail)}
    for line in wording.text.split("\n"):
        known: dict[str, str] = {}
        for other in earlier if is_copy else ():
            if other.kind == wording.kind and line in other.text.split("\n"):
                known |= {spelling: detail for spelling, detail in spelt[other.event_id].items() if detail not in blank}
        for detail, pattern in STANDARD.items():
            line = re.sub(pattern, PLACEHOLDERS[detail][language], line)
        if is_copy and "wording_edited" not in actions:
            line = re.sub(COPIED_DATE, PLACEHOLDERS["until"][language], line)
        lines.append(put_placeholders(line, known | spelt[event.pk], language))
    return "\n".join(lines)


def mark_details(apps: Any, schema_editor: Any) -> None:
    stored = apps.get_model("registration", "Wording").objects.using(schema_editor.connection.alias)
    wordings = list(stored.select_related("event").order_by("event_id"))
    spelt = {wording.event_id: ever_spelt(wording.event) for wording in wordings}
    for index, wording in enumerate(wordings):
        stored.filter(pk=wording.pk).update(text=with_marks(wording, wordings[:index], spelt))


class Migration(migrations.Migration):
    dependencies = [("registration", "0004_fingerprints"), ("tournament", "0005_look")]

    operations = [migrations.RunPython(mark_details, migrations.RunPython.noop)]
