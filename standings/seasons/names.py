"""Names in a season's rankings. They are read from the events each time."""

from collections import Counter
from string import ascii_lowercase

from django.utils.translation import gettext as _

from games.people import PersonRow
from games.public_names import public_names
from registration.models import Person
from standings.seasons.players import SeasonPlayer
from standings.seasons.standings import SeasonStandings
from tournament.polish import fold


def names_for_staff(standings: SeasonStandings) -> dict[int, str]:
    """Full names by player's key, with a label for namesakes."""
    present = [player for player in standings.players.values() if any(entry.checked_in for entry in player.entries)]
    bearers = Counter(player.name.casefold() for player in present)

    def shown(player: SeasonPlayer) -> str:
        is_alone = bearers[player.name.casefold()] < 2
        return player.name if is_alone else f"{player.name} ({_label(standings, player.entries[0])})"

    return {key: shown(player) for key, player in standings.players.items()}


def names_for_public(standings: SeasonStandings, *, on_paper: bool) -> dict[int, str]:
    """Short names by player's key, from the events that count; failing those, from any that still holds the player.

    A full name needs the consent to promotion in each counted event that holds them and, unless on paper, its switch
    for full names. Someone whom no event holds any longer is a start number.
    """
    scoreboards = {one.event.pk: one.scoreboard for one in standings.counted}
    entered = (person.pk for one in scoreboards.values() for person in one.state.people.values())
    present = {entry for pk in entered for entry in standings.came.get(pk, ())}

    def agrees(entry: Person) -> bool:
        scoreboard = scoreboards[entry.event_id]
        return entry.number in scoreboard.state.promoted and (on_paper or scoreboard.state.event.full_names)

    rows, in_full = [], set()
    for player in standings.with_results:
        if player.held and not player.hidden:
            counted = [entry for entry in player.held if entry.pk in present]
            rows.append(_row(player.key, (counted or player.held)[-1]))
            if counted and all(map(agrees, counted)):
                in_full.add(player.key)
    short = public_names(rows, in_full)

    def shown(player: SeasonPlayer) -> str:
        if player.hidden or player.forgotten:
            return _("name hidden")
        label = _label(standings, next(entry for entry in player.entries if entry.pk in present))
        name = short.get(player.key, "").replace(f"({player.key})", f"({label})")
        return name or _("No. %(number)s") % {"number": label}

    return {player.key: shown(player) for player in standings.with_results}


def _row(key: int, entry: Person) -> PersonRow:
    return PersonRow(
        number=key,
        first_name=entry.first_name or entry.own_name,
        last_name=entry.last_name,
        exempt=False,
        disqualified=False,
        checked_in=True,
        away=False,
        hidden=False,
        pk=key,
    )


def _label(standings: SeasonStandings, entry: Person) -> str:
    """Tells players apart by an event and their start number in it: II/14, or II/14a and II/14b for partners."""
    partners = sorted(standings.came.get(entry.player.pk, ()))
    letters = dict(zip(partners, ascii_lowercase, strict=False)) if len(partners) > 1 else {}
    return f"{standings.numerals.get(entry.event_id, '')}/{entry.start_number}{letters.get(entry.pk, '')}"


def team_name(standings: SeasonStandings, name: str) -> str:
    """A team's name as shown. It may be a family's, so in public it needs an unexpired event and a named member."""
    teams = (
        event.teams.items() for at, event in standings.results.items() if not standings.events[at].event.is_past_keeping
    )
    members = (standings.players[key] for of_event in teams for key, team in of_event if fold(team) == fold(name))
    is_shown = not standings.for_public or any(member.held and not member.hidden for member in members)
    return name if is_shown else _("name hidden")
