"""Short ways to move an evening on, through the services."""

from games.models import Match, Outcome
from games.services.results import enter_result
from games.services.rounds import draw_round
from standings.results.services import record_throw
from standings.scoreboard import read_scoreboard
from tournament.changes import change
from tournament.models import Event
from tournament.prepared import PreparedModels

_afresh = PreparedModels(lambda pk: Event.objects.filter(pk=pk))


def evening(event):
    return read_scoreboard(*_afresh(event))


def draw(game):
    draw_round(game=game, actor=None, number=game.rounds.filter(partial=False).count() + 1)
    return game.rounds.last()


def open_matches(game):
    return list(game.matches.filter(outcome=Outcome.OPEN))


def match_of(person, game, **where):
    """The person's latest match in the game."""
    return game.matches.filter(players__seat__person=person, **where).latest("round__number")


def people_in(match):
    return [player.seat.person for player in match.players.all()]


def win(match, number=None, how="played"):
    """That start number wins; by default the lower one."""
    seen, numbers = Match.objects.get(pk=match.pk).outcome, match.numbers
    side = "first" if numbers[0] == (number or min(numbers)) else "second"
    enter_result(match=match, actor=None, outcome=f"{side}:{how}", seen=seen)


def play_round(game):
    """Finishes the open matches, drawing a round first if there are none."""
    if not open_matches(game):
        draw(game)
    with change(game.event, None):
        for match in open_matches(game):
            win(match)


def play_game(game):
    while open_matches(game) or game.rounds.count() < game.event.rounds:
        play_round(game)


def throw(event, game, scores, how="dice"):
    seen = event.throws.filter(game=game).count()
    record_throw(event=event, actor=None, game=game, how=how, scores=scores, seen=seen)


def settle_ties(event):
    """Throws until the results are final. Lower start numbers roll higher."""
    while ties := (now := evening(event)).standings.dice_needed:
        game = None if ties[0].game is None else now.state.games[ties[0].game]
        throw(event, game, {player: max(1, 6 - index) for index, player in enumerate(ties[0].players)})


def play_to_the_end(event):
    for game in event.games.filter(ended=False):
        play_game(game)
    settle_ties(event)


def points(event, game):
    """Round points by start number."""
    now = evening(event)
    return {number: row.points for number, row in now.standings.games[now.state.position(game)].rows.items()}


def rounds(event, game):
    now = evening(event)
    return now.record.games[now.state.position(game)].rounds


def pairs(round_):
    return sorted(match.pair for match in round_.matches)
