"""Names in a season's tables. They are read from the events each time."""

from collections import Counter

from django.utils.translation import gettext as _

from games.public_names import public_names
from games.snapshot import PersonRow
from registration.models import Person
from standings.seasons.reading import Reading
from tournament.polish import fold


def names_for_staff(reading: Reading) -> dict[int, str]:
    """Full names by player's key, with a mark for namesakes."""
    present = [player for player in reading.players.values() if any(entry.checked_in for entry in player.entries)]
    bearers = Counter(player.name for player in present)
    return {
        key: player.name if bearers[player.name] < 2 else f"{player.name} {_mark(reading, player.entries[0])}"
        for key, player in reading.players.items()
    }


def names_for_public(reading: Reading, *, on_paper: bool = False) -> dict[int, str]:
    """Short names by player's key, from the events that count alone.

    A full name needs the consent to promotion in each of them and, unless on paper, their switch for full names.
    """
    evenings = {one.event.pk: one.evening for one in reading.counted}
    present = {person.pk for one in evenings.values() for person in one.play.people.values() if person.checked_in}
    entries = {
        key: [entry for entry in reading.players[key].entries if entry.pk in present]
        for key in {key for event in reading.results.values() for key in event.players}
    }

    def agrees(entry: Person) -> bool:
        evening = evenings[entry.event_id]
        return entry.number in evening.promoted and (on_paper or evening.play.event.full_names)

    rows = [
        PersonRow(
            number=key,
            first_name=own[-1].first_name,
            last_name=own[-1].last_name,
            exempt=False,
            disqualified=False,
            checked_in=True,
            away=False,
            hidden=reading.players[key].hidden or reading.players[key].erased,
            pk=key,
        )
        for key, own in entries.items()
    ]
    shown = public_names(rows, in_full={key for key, own in entries.items() if all(map(agrees, own))})
    return {
        key: name.replace(f"({key})", _mark(reading, entries[key][0])) or _("name hidden")
        for key, name in shown.items()
    }


def _mark(reading: Reading, entry: Person) -> str:
    """Tells namesakes apart by an event and their start number in it: (II/14)."""
    numeral = next((one.numeral for one in reading.events if one.event.pk == entry.event_id), "")
    return f"({numeral}/{entry.number})"


def team_name(reading: Reading, name: str) -> str:
    """A team's name as shown. In public, a team of hidden people alone, such as a family, is hidden with them."""
    teams = (event.teams.items() for event in reading.results.values())
    members = (reading.players[key] for of_event in teams for key, team in of_event if fold(team) == fold(name))
    return _("name hidden") if reading.for_public and all(member.hidden for member in members) else name
