"""Changing who sits at which table by hand, and adding a latecomer to one with room."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.engine import facts
from games.services.ahead import redraw_ahead
from games.services.pairs import in_one_group, left_out, replace_matches
from games.state import EventState, MatchRow, read_game
from tournament.changes import change
from tournament.models import Game, Staff
from tournament.refusals import Refused


class _Offer(NamedTuple):
    latecomer: int
    # The open tables with room: those not yet called first, then the smallest.
    tables: list[MatchRow]


def open_tables(state: EventState, position: int, number: int) -> list[MatchRow]:
    return [
        m
        for m in state.open_matches
        if (m.game, m.round) == (position, number) and m.facts.is_table and not m.in_bracket
    ]


def has_room(state: EventState, table: MatchRow) -> bool:
    return len(table.facts.players) < state.rules_in(table).table_size


def seat_offers(state: EventState, position: int) -> list[_Offer]:
    """Each latecomer who could join a table of the round being played.

    Tables that were called are offered too: only the desk can see whether one has begun.
    """
    game = state.record.games[position]
    if not game.stage.rules.at_tables:
        return []
    number, latecomers = left_out(state, position)
    with_room = [table for table in open_tables(state, position, number) if has_room(state, table)]
    with_room.sort(key=lambda table: (bool(table.board), len(table.facts.players)))
    offers = (_Offer(p, [t for t in with_room if in_one_group(game, p, *t.facts.players)]) for p in sorted(latecomers))
    return [offer for offer in offers if offer.tables]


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
