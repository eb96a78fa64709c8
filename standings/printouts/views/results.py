"""Printouts for the end of the evening."""

from django.http import HttpResponse
from django.shortcuts import render

from games.engine.facts import FORMAT
from games.engine.formats import format_of
from registration.privacy.headcount import headcount
from standings.printouts.diplomas import Diploma, for_taking_part, for_winners
from standings.printouts.protocol import decisions, podiums, sections, settings_in_force, throws_needed
from standings.publishing.names import is_for_publishing, members_of_lineups, names_and_hidden
from standings.scoreboard import read_scoreboard
from tournament.models import Event
from tournament.web.access import StaffRequest, for_organiser


@for_organiser
def protocol(request: StaffRequest, event: Event) -> HttpResponse:
    scoreboard, publishing = read_scoreboard(event), is_for_publishing(request)
    standings, games = scoreboard.standings, scoreboard.state.games
    names, hidden = names_and_hidden(scoreboard, for_publishing=publishing)
    # The original evening's rankings say enough, and its protocol stays short unless more is asked for.
    crossed = request.GET.get("cross", "no" if scoreboard.record.format == FORMAT else "yes") == "yes"
    parts = sections(scoreboard, names, hidden, with_cross_tables=crossed)
    titles = zip(games, standings.games, strict=True) if standings.has_general else ()
    lineups = members_of_lineups(scoreboard, for_publishing=publishing)
    context = {
        "event": event,
        "publishing": publishing,
        "crossed": crossed,
        "final": standings.final,
        "unfinished": [
            game.label for game, ranking in zip(games, standings.games, strict=True) if not ranking.finished
        ],
        "needed": throws_needed(scoreboard, names, hidden),
        "games": games,
        "has_rounds": any(game.scored_rounds for game in scoreboard.record.games),
        "draws_pairs": any(format_of(s.rules).chooses_pairs for game in scoreboard.record.games for s in game.stages),
        "people": len(names),
        "lineups": [(number, names[number], members) for number, members in lineups.items()],
        "heads": headcount(event).people if lineups else 0,
        "matches": len(scoreboard.state.matches) - len(scoreboard.state.open_matches),
        "podiums": podiums(scoreboard, names, hidden),
        "winners": [(game, names[ranking.winner]) for game, ranking in titles if ranking.winner],
        "sections": parts,
        "throws": [
            (p.ranking.title, line) for p in parts for line in p.ranking.throws if line.counts or not publishing
        ],
        "settings": settings_in_force(event),
        "decisions": decisions(scoreboard, names, with_reasons=not publishing),
    }
    return render(request, "standings/printouts/protocol.html", context)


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
    context = {"event": event, "kind": kind, "diplomas": sheets, "final": scoreboard.standings.final}
    context["wording"] = scoreboard.prize_plan
    return render(request, "standings/printouts/diplomas.html", context)
