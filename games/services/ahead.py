"""By lots, rounds are drawn ahead. What nobody has been called to in them follows the field."""

from django.db.models import Max

from games.actions import PlayAction
from games.draw import pair_up, with_rounds
from games.models import Outcome, Round
from games.services.pairs import current_round
from games.services.rounds import add_to_round
from games.snapshot import read_play
from tournament import record as facts
from tournament.changes import Change
from tournament.models import Game


def redraw_ahead(this: Change, game: Game) -> None:
    play = read_play(this.event)
    position = play.position(game)
    record, before = play.record, play.record.games[position].rounds
    in_play = set(record.in_play(record.games[position]))
    begun = [m for m in play.matches if m.game == position and m.begun]
    kept = [tuple(m.facts for m in begun if m.round == number) for number in range(1, len(before) + 1)]
    ahead = [
        round_
        for round_ in game.rounds.filter(number__gt=current_round(record.games[position]))
        if _has_a_part_to_draw(before[round_.number - 1], kept[round_.number - 1])
    ]
    if not ahead:
        return
    game.matches.filter(round__in=ahead, outcome=Outcome.OPEN, board=None).delete()
    rounds = list(before)
    for round_ in ahead:
        rounds[round_.number - 1] = facts.Round(kept[round_.number - 1])
    for round_ in ahead:
        index = round_.number - 1
        # A lone player would collect a bye in every round.
        pool = in_play.difference(rounds[index].players) if len(in_play) > 1 else set()
        fresh = pair_up(with_rounds(record, position, tuple(rounds)), position, round_.number, pool)
        # A leaver who had already played on past their bye has earned it.
        holder = before[index].bye
        earned = holder not in in_play and any(m.round > round_.number and holder in m.facts.pair for m in begun)
        bye = fresh.bye or (holder if earned else None)
        add_to_round(round_, fresh.matches, bye)
        rounds[index] = facts.Round(kept[index] + fresh.matches, bye)
    last_used = game.matches.aggregate(last=Max("round__number", default=0))["last"]
    Round.objects.filter(game=game, number__gt=last_used).delete()
    this.log(PlayAction.REDRAWN_AHEAD, game=game, round=ahead[0].number)


def _has_a_part_to_draw(round_: facts.Round, kept: tuple[facts.Match, ...]) -> bool:
    """A round that is over, or wholly under way, must not hand a latecomer a bye or take one back."""
    is_over = bool(round_.matches) and not any(match.is_open for match in round_.matches)
    return not is_over and (len(kept) < len(round_.matches) or round_.bye is not None or not kept)
