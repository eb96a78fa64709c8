"""Changing a drawn round by hand: swapping or moving players, and giving a latecomer an opponent or a seat."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.engine import facts
from games.engine.formats import format_of
from games.engine.formats.duels import paired_by_hand
from games.engine.stages import round_being_played, stage_is_over
from games.engine.swapping import opponents, swappable
from games.models import Match, Round
from games.people import PersonRow
from games.services.rounds import add_to_round, redraw_ahead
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


class OpponentOffer(NamedTuple):
    game: Game
    round: int
    opponent: PersonRow
    latecomer: PersonRow
    rematch: bool
    # None if the opponent is late too.
    bye_points: float | None

    @property
    def pair(self) -> tuple[int, int]:
        return self.opponent.number, self.latecomer.number


def opponent_offers(state: EventState, position: int) -> list[OpponentOffer]:
    """Whom each latecomer could meet in the round being played: their group's bye holder, or else another latecomer."""
    game, stored, people = state.record.games[position], state.games[position], state.people
    number, latecomers = left_out(state, position)
    if not latecomers or not format_of(game.stage.rules).chooses_pairs:
        return []

    def offers_of(opponent: int, players: set[int], bye_points: float | None) -> Iterator[OpponentOffer]:
        own = [m for m in state.matches_by_player.get(opponent, ()) if (m.game, m.stage) == (position, game.reached)]
        met = {player for match in own if match.round < number for player in match.facts.pair}
        # Drawn ahead, the two may already have found each other.
        ahead = {p for m in own if m.round > number and m.begun for p in m.facts.pair}
        for player in (player for player in sorted(players - ahead) if in_one_group(game, opponent, player)):
            yield OpponentOffer(stored, number, people[opponent], people[player], player in met, bye_points)

    holders = sorted(state.in_play[position].intersection(game.rounds[number - 1].byes))
    offers = [offer for holder in holders for offer in offers_of(holder, latecomers, game.stage.rules.bye)]
    alone = latecomers - {offer.latecomer.number for offer in offers}
    while alone:
        alone.remove(first := min(alone))
        if offer := next(offers_of(first, alone, None), None):
            offers.append(offer)
            alone.remove(offer.latecomer.number)
    return offers


def left_out(state: EventState, position: int) -> tuple[int, set[int]]:
    """The round being played, and those in play who are not in it and did not ask to sit it out."""
    game = state.record.games[position]
    if not game.stage.rounds or game.stage.is_seeded or stage_is_over(game):
        return 0, set()
    number = round_being_played(game)
    drawn = game.rounds[number - 1]
    return number, state.in_stage[position].difference(drawn.players, drawn.requested_byes)


def pair_with_opponent(*, game: Game, actor: Staff | None, number: int, latecomer: int, opponent: int) -> None:
    with change_to(game, actor) as this:
        state, position, _played = read_game(this.event, game)
        own = (m for m in state.matches_by_player.get(latecomer, ()) if (m.game, m.round) == (position, number))
        if any(opponent in match.facts.opponents(latecomer) for match in own):
            return
        if (number, opponent, latecomer) not in ((one.round, *one.pair) for one in opponent_offers(state, position)):
            raise Refused(_("That opponent is no longer free to play this round."))
        round_ = game.rounds.get(number=number)
        had_the_bye, _kinds = round_.byes.filter(seat__person__number=opponent).delete()
        add_to_round(round_, [paired_by_hand(state.record, position, number, opponent, latecomer)])
        action = PlayAction.BYE_REPLACED if had_the_bye else PlayAction.LATECOMERS_PAIRED
        this.log(action, game=game, people=[opponent, latecomer], round=number)
        # The new pair may have been drawn together in a later round.
        redraw_ahead(this, game)


class SeatOffer(NamedTuple):
    game: Game
    latecomer: PersonRow
    # The likeliest table with room, and who sits at it.
    table: MatchRow
    others: str


def open_tables(state: EventState, position: int, number: int) -> list[MatchRow]:
    return [
        m
        for m in state.open_matches
        if (m.game, m.round) == (position, number) and m.facts.is_table and not m.in_bracket
    ]


def has_room(state: EventState, table: MatchRow) -> bool:
    return len(table.facts.players) < state.rules_in(table).table_size


def seat_offers(state: EventState, position: int) -> list[SeatOffer]:
    """Each latecomer who could join a table of the round being played: one not yet called, and then the smallest.

    Tables that were called are offered too: only the desk can see whether one has begun.
    """
    game, stored = state.record.games[position], state.games[position]
    if not game.stage.rules.at_tables:
        return []
    number, latecomers = left_out(state, position)
    with_room = [table for table in open_tables(state, position, number) if has_room(state, table)]
    with_room.sort(key=lambda table: (bool(table.board), len(table.facts.players)))
    offers = []
    for player in sorted(latecomers):
        if best := next((table for table in with_room if in_one_group(game, player, *table.facts.players)), None):
            offers.append(SeatOffer(stored, state.people[player], best, state.listed(state.present(best))))
    return offers


def reseat(*, game: Game, actor: Staff | None, player: int, table: int, instead_of: int | None = None) -> None:
    """Moves the player, or a latecomer, to the open table with that key. With `instead_of`, the two change places.

    A table whose players change gets a new key, so a stale form moves nobody.
    """
    with change(game.event, actor) as this:
        state, position, played = read_game(this.event, game)
        to = next((match for match in state.open_matches if (match.game, match.pk) == (position, table)), None)
        tables = open_tables(state, position, to.round) if to else []
        if to is None or to not in tables or player in to.facts.players or instead_of not in (None, *to.facts.players):
            raise Refused(_("The tables have just changed, so nobody was moved. Look at them again."))
        origin = next((match for match in tables if player in match.facts.players), None)
        number, latecomers = left_out(state, position)
        is_latecomer = number == to.round and player in latecomers and instead_of is None
        if not (is_latecomer or (origin and state.in_play[position].issuperset({player, instead_of or player}))):
            raise Refused(_("Only players in play, at tables that have no result, can be moved."))
        if not in_one_group(played, player, *to.facts.players):
            raise Refused(_("Choose players from the same group."))

        seated_at = {to: [player if seated == instead_of else seated for seated in to.facts.players]}
        seated_at[to] += [] if instead_of else [player]
        if origin:
            seated_at[origin] = [
                p for seated in origin.facts.players if (p := instead_of if seated == player else seated)
            ]
        size = state.rules_in(to).table_size
        if any(len(own) > size or len(state.in_play[position].intersection(own)) < 2 for own in seated_at.values()):
            raise Refused(_("Every table must be left with 2 to %(size)d players.") % {"size": size})
        instead = {old: facts.Match(tuple(own), is_table=True) for old, own in seated_at.items()}
        replace_matches(state, game.rounds.get(number=to.round), instead)
        action = PlayAction.SWAPPED if instead_of else PlayAction.RESEATED
        this.log(action, game=game, people=filter(None, (player, instead_of)), round=to.round)
        if is_latecomer:
            redraw_ahead(this, game)
