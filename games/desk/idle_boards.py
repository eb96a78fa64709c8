"""Why a game's free boards stand empty, in words for the desk."""

from django.utils.translation import gettext as _

from games.state import EventState, MatchRow


def why_idle(state: EventState, position: int, ready: list[MatchRow], *, is_stuck: bool, is_playing: bool) -> str:
    """`ready` are the waiting matches that miss no player, and `is_stuck` says that another does."""
    if state.event.hall_paused:
        return _("the hall is paused")
    if state.games[position].paused:
        return _("the game is paused")
    delays = {match.pk: delay for match in ready if (delay := state.caller.delay(match.pk))}
    if any(delay.interrupted for delay in delays.values()):
        return _("players are waiting to finish an interrupted match")
    if awaited := next((delay.playing for key, delay in delays.items() if delay.table == key), None):
        return _("the next table holds its players, and waits for: %(names)s") % {"names": state.listed(awaited)}
    if table := next((delay.table for delay in delays.values() if delay.table and not delay.playing), None):
        return _("players are held for a table of %(game)s") % {"game": state.games[state.row_of(table).game].label}
    if ready:
        return _("the players are at other boards")
    if is_stuck:
        return _("a player is missing")
    return _("no match is left to call") if is_playing else _("waiting for the draw")
