"""Who gets a diploma, and for what. It is handed to its owner, so it bears the full name."""

from collections.abc import Sequence
from typing import NamedTuple

from games.snapshot import PersonRow
from standings.evening import Evening
from standings.honours import Honour, honours
from tournament.models import Game
from tournament.polish import sort_key


class Diploma(NamedTuple):
    # None leaves a line to write on.
    person: PersonRow | None = None
    # On the podium.
    place: int | None = None
    won: Game | None = None
    played: Sequence[Game] = ()
    # The table that the place is in, if not the general one.
    game: Game | None = None
    category: str | None = None
    # In place of a person, with the names of its members who played.
    team: str | None = None
    members: Sequence[str] = ()


def for_winners(evening: Evening) -> list[Diploma]:
    """A game's diplomas as soon as its places are settled; the others only once the results are final."""
    standings = evening.standings
    return [_diploma(evening, one) for one in honours(standings) if standings.is_settled(one.classification)]


def _diploma(evening: Evening, honour: Honour) -> Diploma:
    play, standings = evening.play, evening.standings
    if honour.team:
        members = next(team.members for team in standings.teams if team.name == honour.team)
        return Diploma(place=honour.place, team=honour.team, members=[play.people[n].name for n in members])
    person = play.people[honour.player]
    if honour.game is None:
        return Diploma(person, place=honour.place, category=honour.category)
    game, category = play.games[honour.game], honour.category or evening.record.games[honour.game].category
    if standings.has_general:
        return Diploma(person, won=game, category=category)
    return Diploma(person, place=honour.place, game=game, category=category)


def for_taking_part(evening: Evening) -> list[Diploma]:
    """A diploma for everyone who played, in order of surname for handing out."""
    play, tables = evening.play, list(zip(evening.play.games, evening.standings.games, strict=True))
    people = sorted(play.people.values(), key=lambda person: (sort_key(person.last_name), sort_key(person.first_name)))

    def played(player: int) -> list[Game]:
        return [game for game, table in tables if player in table.rows and table.rows[player].takes_part]

    return [Diploma(p, played=games) for p in people if (games := played(p.number)) and not p.disqualified]
