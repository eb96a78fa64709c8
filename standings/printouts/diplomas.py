"""Who gets a diploma, and for what. It is handed to its owner, so it bears the full name."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import render

from games.people import MemberRow, PersonRow, as_subject, by_surname
from standings.scoreboard import Scoreboard, read_scoreboard
from standings.scoring.honours import Honour
from standings.words import award_title
from tournament.models import Event, Game
from tournament.polish import fold
from tournament.web.access import StaffRequest, for_organiser


class Diploma(NamedTuple):
    # None leaves a line to write on.
    person: PersonRow | MemberRow | None = None
    # On the podium.
    place: int | None = None
    won: Game | None = None
    played: Sequence[Game] = ()
    # The ranking that the place is in, if not the general one.
    game: Game | None = None
    category: str | None = None
    # In place of a person, with the names of its members who played.
    team: str | None = None
    members: Sequence[str] = ()
    award: str = ""
    # The pair or team that the person played in.
    lineup: str = ""


def _for_each_human(diploma: Diploma) -> list[Diploma]:
    """A lineup's goes to each member who came. One that lists nobody gets it in its own name."""
    player = diploma.person
    if not (isinstance(player, PersonRow) and player.lineup):
        return [diploma]
    came = [one for one in player.lineup.members if one.checked_in]
    if not came:
        return [diploma._replace(person=player._replace(first_name=player.lineup.name, lineup=None))]
    name = as_subject(player.lineup.name, player.lineup.most_members)
    members = [one.name for one in came if player.lineup.own_name]
    return [diploma._replace(person=one, lineup=name, members=members) for one in came]


def for_winners(scoreboard: Scoreboard) -> list[Diploma]:
    """A game's diplomas as soon as its places are settled; the others only once the results are final."""
    prizes = scoreboard.prizes
    won = (_diploma(scoreboard, one) for one in prizes.all if prizes.is_settled(one.classification))
    return [own for diploma in won for own in _for_each_human(diploma)]


def _diploma(scoreboard: Scoreboard, honour: Honour) -> Diploma:
    state, standings = scoreboard.state, scoreboard.standings
    if honour.team:
        members = next(team.members for team in standings.teams if team.name == honour.team)
        return Diploma(place=honour.place, team=honour.team, members=[state.people[n].name for n in members])
    person = state.people[honour.player]
    if honour.award:
        return Diploma(person, award=award_title(scoreboard, honour.award, ()))
    if honour.game is None:
        return Diploma(person, place=honour.place, category=honour.category)
    game, open_to = state.games[honour.game], scoreboard.record.games[honour.game].category
    # A game called "Chess – juniors" has said its category already.
    is_said = set(fold(open_to or "").split()) <= set(fold(game.label).split())
    category = honour.category or (None if is_said else open_to)
    if standings.has_general:
        return Diploma(person, won=game, category=category)
    return Diploma(person, place=honour.place, game=game, category=category)


def for_taking_part(scoreboard: Scoreboard) -> list[Diploma]:
    """A diploma for everyone who played, in order of surname for handing out. A lineup's lie together."""
    people = sorted(scoreboard.state.people.values(), key=by_surname)

    def played(player: int) -> list[Game]:
        return [game.stored for game in scoreboard.games if (row := game.ranking.rows.get(player)) and row.takes_part]

    earned = (Diploma(p, played=games) for p in people if (games := played(p.number)) and not p.disqualified)
    return [own for diploma in earned for own in _for_each_human(diploma)]


@for_organiser
def diplomas(request: StaffRequest, event: Event) -> HttpResponse:
    scoreboard = read_scoreboard(event)
    match kind := request.GET.get("for"):
        case "everyone":
            sheets = for_taking_part(scoreboard)
        case "blank":
            sheets = [Diploma()]
        case _:
            kind, sheets = "winners", for_winners(scoreboard)
    context = {"kind": kind, "diplomas": sheets, "final": scoreboard.standings.final, "wording": scoreboard.prize_plan}
    return render(request, "standings/printouts/diplomas.html", context)
