"""History entries as sentences in the reader's language. Names are looked up when read, never stored."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.db import models
from django.utils import timezone
from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.models import Outcome
from games.outcomes import result_in_words, to_match
from registration.models import Consent, Person, name_with_number
from standings.models import Throw
from standings.tables import scores_in_words
from tournament.models import Event, Game, HistoryEntry

SENTENCES = {
    "event_created": gettext_noop("The event was created."),
    "event_loaded": gettext_noop("The event was loaded from a record."),
    "event_edited": gettext_noop("Settings changed: %(changes)s."),
    "wording_edited": gettext_noop("The wording of the consents or the privacy notice was changed."),
    "game_added": gettext_noop("%(game)s: the game was added."),
    "game_edited": gettext_noop("%(game)s: settings changed: %(changes)s."),
    "game_deleted": gettext_noop("An empty game was deleted."),
    "registered": gettext_noop("%(people)s: signed up (%(how)s)."),
    "person_edited": gettext_noop("%(people)s: details changed: %(changes)s."),
    "checked_in": gettext_noop("%(people)s: checked in."),
    "check_in_undone": gettext_noop("%(people)s: check-in undone."),
    "guardian_confirmed": gettext_noop("%(people)s: the guardian's approval was confirmed."),
    "cancelled": gettext_noop("%(people)s: sign-up cancelled."),
    "seat_given": gettext_noop("%(game)s: %(people)s gets a seat from the waiting list."),
    "seats_released": gettext_noop("Seats released for those who never came: %(people)s."),
    "phoned": gettext_noop("%(people)s: told of their seat."),
    "game_joined": gettext_noop("%(game)s: %(people)s joins the game."),
    "queue_joined": gettext_noop("%(game)s: %(people)s joins the waiting list."),
    "game_left": gettext_noop("%(game)s: %(people)s leaves the game."),
    "came_back": gettext_noop("%(game)s: %(people)s returns to the game."),
    "disqualified": gettext_noop("%(people)s: disqualified."),
    "reinstated": gettext_noop("%(people)s: disqualification reversed."),
    "away": gettext_noop("%(people)s: not here, so paused."),
    "back": gettext_noop("%(people)s: back in the room."),
    "consent_given": gettext_noop("%(people)s: “%(kind)s” recorded (%(how)s)."),
    "consent_withdrawn": gettext_noop("%(people)s: “%(kind)s” withdrawn."),
    "erased": gettext_noop("%(people)s: personal data erased."),
    "everyone_erased": gettext_noop("Everyone's personal data was erased."),
    "phones_erased": gettext_noop("All phone numbers were erased."),
    "round_drawn": gettext_noop("%(game)s: round %(round)d is drawn."),
    "round_drawn_automatically": gettext_noop("%(game)s: round %(round)d is drawn automatically."),
    "draw_undone": gettext_noop("%(game)s: the draw of round %(round)d is undone."),
    "redrawn_ahead": gettext_noop("%(game)s: from round %(round)d on, the matches not yet called are drawn again."),
    "result": gettext_noop("%(game)s, round %(round)d, %(pair)s: %(result)s."),
    "forfeit": gettext_noop("%(game)s, round %(round)d, %(pair)s: %(result)s."),
    "swapped": gettext_noop("%(game)s, round %(round)d: these two change places: %(people)s."),
    "bye_replaced": gettext_noop("%(game)s, round %(round)d: the bye becomes the match %(pair)s."),
    "game_ended": gettext_noop("%(game)s: the game ends early. Rounds that stay: %(rounds)d."),
    "game_cancelled": gettext_noop("%(game)s: the game is cancelled."),
    "game_reopened": gettext_noop("%(game)s: the game is reopened."),
    "throw": gettext_noop("%(game)s: %(how)s: %(scores)s."),
    "throw_struck_out": gettext_noop("%(game)s: struck out: %(how)s: %(scores)s."),
    "locked": gettext_noop("The final results were locked."),
    "unlocked": gettext_noop("The final results were unlocked."),
    "tables_held": gettext_noop("The tables were held back from the public pages."),
    "revealed": gettext_noop("The ceremony went to step %(step)d."),
    "tables_shown": gettext_noop("The tables were shown again on the public pages."),
}
EDITED: dict[str, type[models.Model]] = {"event_edited": Event, "game_edited": Game, "person_edited": Person}


class Told(NamedTuple):
    entry: HistoryEntry
    sentence: str


def tell(event: Event, entries: Iterable[HistoryEntry]) -> list[Told]:
    people = event.people.values_list("number", "first_name", "last_name")
    names = {person[0]: name_with_number(*person) for person in people}
    games: dict[int | None, str] = dict(event.games.values_list("pk", "name"))
    return [Told(entry, _(SENTENCES[entry.action]) % _particulars(entry, names, games)) for entry in entries]


def _particulars(entry: HistoryEntry, names: dict[int, str], games: dict[int | None, str]) -> dict[str, Any]:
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
    if "kind" in data:
        words["kind"] = Consent.Kind(data["kind"]).label
    if "changes" in data:
        words["changes"] = "; ".join(_changes(EDITED[entry.action], data["changes"]))
    if "after" in data:
        first, second = entry.numbers
        before, after = (result_in_words(to_match(first, second, data[key]), names) for key in ("before", "after"))
        was = _("%(after)s (before: %(before)s)") % {"after": after, "before": before}
        words["result"] = after if data["before"] == Outcome.OPEN else was
    return words


def _changes(model: type[models.Model], changes: dict[str, list[Any] | None]) -> Iterator[str]:
    for name, values in changes.items():
        field: Any = model._meta.get_field(name)
        shown = " → ".join(_value(field, value) for value in values or ())
        yield f"{field.verbose_name}: {shown}" if shown else str(field.verbose_name)


def _value(field: "models.Field[Any, Any]", value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if value and isinstance(field, models.DateTimeField):
        return f"{timezone.localtime(parse_datetime(value)):%Y-%m-%d %H:%M}"
    return "–" if value is None else str(dict(field.flatchoices).get(value, value))
