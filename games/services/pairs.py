"""Changing a drawn round by hand: swapping players, and giving the bye holder an opponent."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.engine import facts
from games.engine.formats.duels import paired_by_hand
from games.engine.stages import stage_is_over
from games.engine.swapping import opponents, swappable
from games.models import Match, Outcome, Round
from games.round_names import round_being_played
from games.services.ahead import redraw_ahead
from games.services.rounds import add_to_round
from games.state import EventState, MatchRow, read_game
from tournament.changes import change, change_to
from tournament.models import Game, Staff
from tournament.refusals import Refused


def swap_players(*, round_: Round, actor: Staff | None, one: int, other: int, seen: int) -> None:
    """Each takes the other's place. `seen` is the opponent that `one` had on the form, or BYE."""
    with change(round_.game.event, actor) as this:
        this.reload(round_)
        state, position, game = read_game(this.event, round_.game)
        require_swappable(state, game, round_.number, one, other)
        drawn = game.rounds[round_.number - 1]
        facing = opponents(drawn)
        if facing[one] != seen:
            if facing[other] == seen:
                return
            raise Refused(_("The pairs have just changed, so nothing was swapped. Look at them again."))
        if other in (one, seen):
            raise Refused(_("Choose players from two different matches."))
        if not in_one_group(game, one, other):
            raise Refused(_("Choose players from the same group."))

        instead = {one: other, other: one}
        old = [
            match
            for match in state.open_matches
            if (match.game, match.round) == (position, round_.number) and instead.keys() & match.facts.pair
        ]
        pairs = [
            paired_by_hand(state.record, position, round_.number, *(instead.get(p, p) for p in match.facts.players))
            for match in old
        ]
        byes = [instead.get(holder, holder) for holder in drawn.byes]
        replace_matches(state, round_, dict(zip(old, pairs, strict=True)), byes)
        this.log(PlayAction.SWAPPED, game=round_.game, people=[one, other], round=round_.number)


def in_one_group(game: facts.GameRecord, *players: int) -> bool:
    """Whether they may meet in the present stage of rounds."""
    return any(set(players).issubset(group) for group in game.stage.groups or [game.players])


def replace_matches(
    state: EventState, round_: Round, instead: Mapping[MatchRow, facts.Match], byes: Iterable[int] | None = None
) -> None:
    """Saves each new match in the old one's stead, and at its board unless a player is at another or not here."""
    Match.objects.filter(pk__in=[match.pk for match in instead]).delete()
    busy = {p for match in state.open_matches if match.board and match not in instead for p in state.present(match)}
    for (old, new), match in zip(instead.items(), add_to_round(round_, instead.values(), byes), strict=True):
        if not any(player in busy or state.people[player].away for player in state.present(old._replace(facts=new))):
            match.board, match.called_at = old.board, old.called_at
            match.save()


def require_swappable(state: EventState, game: facts.GameRecord, number: int, *players: int) -> None:
    if not swappable(state.record, game, number).issuperset(players):
        raise Refused(_("Only players in open matches, or with the bye, can be swapped."))


class ByeOffer(NamedTuple):
    round: int
    holder: int
    latecomer: int
    rematch: bool


def bye_offers(state: EventState, position: int) -> list[ByeOffer]:
    """Each latecomer who could be the opponent of their group's bye holder in the round being played."""
    game = state.record.games[position]
    number, latecomers = left_out(state, position)
    offers: list[ByeOffer] = []
    for holder in state.in_play[position].intersection(game.rounds[number - 1].byes) if latecomers else ():
        own = [m for m in state.matches_by_player.get(holder, ()) if (m.game, m.stage) == (position, game.reached)]
        met = {player for match in own if match.round < number for player in match.facts.pair}
        # Drawn ahead, the two may already have found each other.
        ahead = {p for m in own if m.round > number and m.begun for p in m.facts.pair}
        offers += [ByeOffer(number, holder, p, p in met) for p in latecomers - ahead if in_one_group(game, holder, p)]
    return sorted(offers)


def left_out(state: EventState, position: int) -> tuple[int, set[int]]:
    """The round being played, and those in play who are not in it and did not ask to sit it out."""
    game = state.record.games[position]
    if not game.stage.rounds or game.stage.is_seeded or stage_is_over(game):
        return 0, set()
    number = round_being_played(game)
    drawn = game.rounds[number - 1]
    return number, state.in_stage[position].difference(drawn.players, drawn.requested_byes)


def pair_with_bye_holder(*, game: Game, actor: Staff | None, number: int, latecomer: int) -> None:
    with change_to(game, actor) as this:
        if game.matches.filter(players__seat__person__number=latecomer, round__number=number, outcome=Outcome.OPEN):
            return
        state, position, _played = read_game(this.event, game)
        holders = {(offer.round, offer.latecomer): offer.holder for offer in bye_offers(state, position)}
        if not (holder := holders.get((number, latecomer))):
            raise Refused(_("The bye holder is no longer free to play this round."))
        round_ = game.rounds.get(number=number)
        round_.byes.filter(seat__person__number=holder).delete()
        add_to_round(round_, [paired_by_hand(state.record, position, number, holder, latecomer)])
        this.log(PlayAction.BYE_REPLACED, game=game, people=[holder, latecomer], round=number)
        # The new pair may have been drawn together in a later round.
        redraw_ahead(this, game)
