"""Who gets a diploma, and for what. It is handed to its owner, so it bears the full name."""

from collections.abc import Sequence
from typing import NamedTuple

from games.snapshot import PersonRow
from standings.evening import Evening
from standings.honours import honours
from tournament.models import Game
from tournament.polish import sort_key


class Diploma(NamedTuple):
    # None leaves a line to write on.
    person: PersonRow | None = None
    # On the podium.
    place: int | None = None
    won: Game | None = None
    played: Sequence[Game] = ()


def for_winners(evening: Evening) -> list[Diploma]:
    """A game's winner as soon as there is one; the podium only once the results are final."""
    people, games = evening.play.people, evening.play.games
    return [
        Diploma(people[honour.player], place=honour.place)
        if honour.game is None
        else Diploma(people[honour.player], won=games[honour.game])
        for honour in honours(evening.standings)
        if honour.game is not None or evening.standings.final
    ]


def for_taking_part(evening: Evening) -> list[Diploma]:
    """In order of surname, for handing out."""
    play, general = evening.play, evening.standings.general
    people = sorted(play.people.values(), key=lambda person: (sort_key(person.last_name), sort_key(person.first_name)))
    return [
        Diploma(person, played=[play.games[position] for position in sorted(row.counted + row.dropped)])
        for person in people
        if (row := general[person.number]).games_played and not person.disqualified
    ]
