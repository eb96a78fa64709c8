"""Players' names in a season's tables, by key. They are read from the events each time."""

from collections import Counter

from django.utils.translation import gettext as _

from games.snapshot import PersonRow
from standings.names import public_names
from standings.seasons.reading import Reading
from tournament.polish import fold


def names_for_staff(reading: Reading) -> dict[int, str]:
    """Namesakes are told apart by their first event's column and their start number there, as in (II/14)."""
    columns = {stage.event.pk: stage.numeral for stage in reading.stages}
    present = [player for player in reading.players.values() if any(entry.checked_in for entry in player.entries)]
    bearers = Counter(player.name for player in present)
    return {
        key: player.name
        if bearers[player.name] < 2
        else f"{player.name} ({columns.get(player.entries[0].event_id, '')}/{player.entries[0].number})"
        for key, player in reading.players.items()
    }


def names_for_public(reading: Reading, *, on_paper: bool = False) -> dict[int, str]:
    """Short names, from the events that count alone.

    A full name needs the consent to promotion in each of them and, unless on paper, their switch for full names.
    """
    evenings = {stage.event.pk: stage.evening for stage in reading.counted}
    ranked = {row.key for table in reading.tables if not table.teams for row in table.rows}
    rows, in_full = dict[int, PersonRow](), set[int]()
    for key, player in reading.players.items():
        entries = [entry for entry in player.entries if entry.checked_in and entry.event_id in evenings]
        if key not in ranked or not entries:
            continue
        rows[key] = PersonRow(
            number=len(rows) + 1,
            first_name=entries[-1].first_name,
            last_name=entries[-1].last_name,
            exempt=False,
            disqualified=False,
            checked_in=True,
            away=False,
            hidden=player.hidden or player.erased,
            pk=key,
        )
        theirs = [(entry.number, evenings[entry.event_id]) for entry in entries]
        if all(
            number in evening.promoted and (on_paper or evening.play.event.full_names) for number, evening in theirs
        ):
            in_full.add(rows[key].number)
    shown = public_names(rows.values(), in_full)
    return {key: shown[row.number] or _("name hidden") for key, row in rows.items()}


def team_name(reading: Reading, name: str) -> str:
    """In public, a team of hidden people alone, such as a family, is hidden with them."""
    members = (
        key for event in reading.results.values() for key, team in event.teams.items() if fold(team) == fold(name)
    )
    return _("name hidden") if reading.for_public and all(reading.players[key].hidden for key in members) else name
