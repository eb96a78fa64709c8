"""Why a game's free boards stand empty, in words for the desk."""

from django.utils.translation import gettext as _

from games.state import EventState, MatchRow
from games.words import missing_in_words


def why_idle(state: EventState, position: int, ready: list[MatchRow], *, is_stuck: bool, is_playing: bool) -> str:
    """`ready` are the waiting matches that miss no player, and `is_stuck` says that another does."""
    if state.event.hall_paused:
        return _("the hall is paused")
    if state.games[position].paused:
        return _("the game is paused")
    if any(not state.held_for_a_board.isdisjoint(match.facts.players) for match in ready):
        return _("players are waiting to finish an interrupted match")
    if ready:
        return _held_for_a_table(state, ready) or _("the players are at other boards")
    if is_stuck:
        return _("a player is missing")
    return _("no match is left to call") if is_playing else _("waiting for the draw")


def _held_for_a_table(state: EventState, ready: list[MatchRow]) -> str:
    """Names the table that is in the way, if one is: the caller holds its free players until the last is free."""
    waiting = (m for m in state.open_matches if m.facts.is_table and not (m.board or state.games[m.game].paused))
    if not (tables := [m for m in waiting if len(state.present(m)) > 2 and not missing_in_words(state, m)]):
        return ""
    busy = {player for match in state.open_matches if match.board for player in state.present(match)}
    free = {player for match in ready if busy.isdisjoint(state.present(match)) for player in state.present(match)}
    for table in tables:
        if not (awaited := state.listed(filter(busy.__contains__, state.present(table)))):
            continue
        if table in ready:
            return _("the next table holds its players, and waits for: %(names)s") % {"names": awaited}
        if not free.isdisjoint(state.present(table)):
            return _("players are held for a table of %(game)s") % {"game": state.games[table.game].label}
    return ""
