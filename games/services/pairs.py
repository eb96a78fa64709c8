"""Changing a drawn round by hand: swapping players, and giving the bye holder an opponent."""

from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.models import Match, Outcome, Round
from games.services.rounds import add_to_round, bye_holder
from games.snapshot import Play, read_play
from games.swapping import opponents, swappable
from tournament import record as facts
from tournament.changes import change
from tournament.models import Game, Staff
from tournament.refusals import Refused


def swap_players(*, round_: Round, actor: Staff | None, one: int, other: int, seen: int) -> None:
    """Each takes the other's place. `seen` is the opponent that `one` had on the form, or BYE."""
    with change(round_.game.event, actor) as this:
        this.reload(round_)
        play = read_play(this.event)
        position = play.position(round_.game)
        game = play.record.games[position]
        drawn = game.rounds[round_.number - 1]
        require_swappable(play, game, round_.number, one, other)
        facing = opponents(drawn)
        if facing[one] != seen:
            if facing[other] == seen:
                return
            raise Refused(_("The pairs have just changed, so nothing was swapped. Look at them again."))
        if other in (one, seen):
            raise Refused(_("Choose players from two different matches."))

        instead = {one: other, other: one}
        old = [
            match
            for match in play.open_matches
            if (match.game, match.round) == (position, round_.number) and instead.keys() & match.facts.pair
        ]
        Match.objects.filter(pk__in=[match.pk for match in old]).delete()
        pairs = [facts.Match(instead.get(m.facts.a, m.facts.a), instead.get(m.facts.b, m.facts.b)) for m in old]
        new = add_to_round(round_, pairs, drawn.bye and instead.get(drawn.bye, drawn.bye))
        # A match keeps its board, unless one of its players is at another board or out of the room.
        busy = {p for match in play.open_matches if match.board and match not in old for p in match.facts.pair}
        for before, pair, match in zip(old, pairs, new, strict=True):
            if not any(player in busy or play.people[player].away for player in pair.pair):
                match.board, match.called_at = before.board, before.called_at
                match.save()
        this.log(PlayAction.SWAPPED, game=round_.game, people=[one, other], round=round_.number)


def require_swappable(play: Play, game: facts.GameRecord, number: int, *players: int) -> None:
    if not swappable(play.record, game, number).issuperset(players):
        raise Refused(_("Only players in open matches, or with the bye, can be swapped."))


class ByeOffer(NamedTuple):
    round: int
    holder: int
    latecomer: int
    rematch: bool


def bye_offers(play: Play, position: int) -> list[ByeOffer]:
    """For the round being played: each latecomer who could be the bye holder's opponent."""
    game = play.record.games[position]
    if not game.rounds or game.is_finished(play.record.rules):
        return []
    number = current_round(game) if play.record.rules.pairing == "lots" else len(game.rounds)
    drawn, in_play = game.rounds[number - 1], play.record.in_play(game)
    if drawn.bye is None or drawn.bye not in in_play or not (latecomers := set(in_play).difference(drawn.players)):
        return []
    own = [match for match in play.matches_by_player.get(drawn.bye, ()) if match.game == position]
    met = {player for match in own if match.round < number for player in match.facts.pair}
    # Drawn ahead, the two may already have found each other.
    ahead = {p for m in own if m.round > number and m.begun for p in m.facts.pair}
    return [ByeOffer(number, drawn.bye, player, player in met) for player in sorted(latecomers - ahead)]


def current_round(game: facts.GameRecord) -> int:
    """The first round with an open match, or else the latest. Any after it were drawn ahead."""
    unfinished = (n for n, round_ in enumerate(game.rounds, 1) if any(match.is_open for match in round_.matches))
    return next(unfinished, len(game.rounds))


def pair_with_bye_holder(*, game: Game, actor: Staff | None, number: int, latecomer: int) -> None:
    with change(game.event, actor) as this:
        this.reload(game)
        plays = Q(first__person__number=latecomer) | Q(second__person__number=latecomer)
        if game.matches.filter(plays, round__number=number, outcome=Outcome.OPEN).exists():
            return
        play = read_play(this.event)
        if not any((o.round, o.latecomer) == (number, latecomer) for o in bye_offers(play, play.position(game))):
            raise Refused(_("The bye holder is no longer free to play this round."))
        round_ = game.rounds.get(number=number)
        holder = bye_holder(round_)
        assert holder is not None
        add_to_round(round_, [facts.Match(holder, latecomer)], None)
        this.log(PlayAction.BYE_REPLACED, game=game, people=[holder, latecomer], round=number)
