"""History entries as sentences in the reader's language. Names are looked up when read, never stored."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.core.exceptions import FieldDoesNotExist
from django.db import models
from django.utils import timezone
from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.engine.facts import Match
from games.models import Outcome
from games.outcomes import result_in_words, with_result
from games.people import as_subjects
from games.setup.words import changes_in_words
from registration.actions import PersonAction
from registration.models import Consent, Person, name_with_number
from standings.actions import StandingsAction
from standings.models import Throw
from standings.words import scores_in_words
from tournament.actions import EventAction
from tournament.models import Event, Game, HistoryEntry
from tournament.web.point_fields import points_text

SENTENCES = {
    action.value: action.label for kind in (EventAction, PersonAction, PlayAction, StandingsAction) for action in kind
}
EDITED: dict[str, type[models.Model]] = {"event_edited": Event, "game_edited": Game, "person_edited": Person}


class Told(NamedTuple):
    entry: HistoryEntry
    sentence: str


def tell(event: Event, entries: Iterable[HistoryEntry]) -> list[Told]:
    people = event.people.values_list("number", "first_name", "last_name")
    names = {person[0]: name_with_number(*person) for person in people}
    if event.members:
        names |= {lineup.number: lineup.numbered_name for lineup in event.people.lineups()}
    games: dict[int | None, str] = {game.pk: game.label for game in event.games.all()}
    categories = dict(event.categories.values_list("pk", "name"))
    return [
        Told(entry, _sentence(entry) % _placeholders(entry, names, games, categories, event) + _origin(entry))
        for entry in entries
    ]


def _origin(entry: HistoryEntry) -> str:
    if not entry.data.get("reported"):
        return ""
    by_itself = _("Reported from the table, and accepted after the wait.")
    return " " + (_("Reported from the table.") if entry.actor_id else by_itself)


def _sentence(entry: HistoryEntry) -> str:
    is_result = "after" in entry.data and entry.action != PlayAction.RESULT_REPEATED
    if is_result and Outcome.PLACED in entry.data["before"] + entry.data["after"]:
        # A table's result names its players itself.
        finals = entry.data.get("finals")
        return _("%(game)s, finals: %(result)s.") if finals else _("%(game)s, round %(round)d: %(result)s.")
    if is_result and entry.data.get("finals"):
        return _("%(game)s, finals, %(pair)s: %(result)s.")
    return str(SENTENCES[entry.action])


def _placeholders(
    entry: HistoryEntry, names: dict[int, str], games: dict[int | None, str], categories: dict[int, str], event: Event
) -> dict[str, Any]:
    data, people = entry.data, [names[number] for number in entry.numbers]
    no_game = _("General classification") if "scores" in data else _("A deleted game")
    words: dict[str, Any] = data | {
        "game": games.get(entry.game_id, no_game),
        "people": ", ".join(people),
        "pair": " – ".join(people),
    }
    if "scores" in data:
        words["how"] = Throw.How(data["how"]).label
        words["scores"] = scores_in_words(dict(zip(entry.numbers, data["scores"], strict=True)), names)
    elif "how" in data:
        words["how"] = Consent.How(data["how"]).label
    if "scores" in data and data.get("category"):
        words["game"] += f" ({categories.get(data['category'], '–')})"
    if "points" in data:
        words["points"] = points_text(data["points"])
    if "settings" in data:
        words["settings"] = changes_in_words(data["settings"], categories)
    if "kind" in data:
        words["kind"] = Consent.Kind(data["kind"]).label
    if "changes" in data:
        words["changes"] = "; ".join(_changes(EDITED[entry.action], data["changes"]))
    if "after" in data:
        match = Match(tuple(entry.numbers), is_table=Outcome.PLACED in data["before"] + data["after"])
        subjects = as_subjects({number: names[number] for number in entry.numbers}, event)
        before, after = (result_in_words(with_result(match, data[key]), subjects) for key in ("before", "after"))
        was = _("%(after)s (before: %(before)s)") % {"after": after, "before": before}
        words["result"] = after if data["before"] == Outcome.OPEN else was
    return words


def _changes(model: type[models.Model], changes: dict[str, list[Any] | None]) -> Iterator[str]:
    for name, values in changes.items():
        try:
            field: Any = model._meta.get_field(name)
        except FieldDoesNotExist:
            # The entry is older than the setting's removal.
            yield name
            continue
        shown = " → ".join(_value(field, value) for value in values or ())
        yield f"{field.verbose_name}: {shown}" if shown else str(field.verbose_name)


def _value(field: "models.Field[Any, Any]", value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, list):
        return ", ".join(map(points_text, value))
    if value and isinstance(field, models.DateTimeField):
        return f"{timezone.localtime(parse_datetime(value)):%Y-%m-%d %H:%M}"
    return "–" if value is None else str(dict(field.flatchoices).get(value, value))
