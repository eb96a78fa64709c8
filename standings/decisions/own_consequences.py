"""An account in words for one person, who may be reading on their own phone. It names nobody else."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from games.state import EventState, MatchRow
from registration.models import Seat
from standings.decisions.account import Account


def own_consequences(account: Account, player: int, *, beside_the_rest: bool = False) -> list[str]:
    """Beside the rest of the account, it leaves out the player's matches, which that tells."""
    parts = (_seats, _play, _standing) if beside_the_rest else (_seats, _matches, _play, _standing)
    return [sentence for find in parts for sentence in find(account, player)]


def _about_games(account: Account, *sentences: tuple[str, set[int]]) -> Iterator[str]:
    """Each sentence that holds for any game, with the games at those positions."""
    for sentence, positions in sentences:
        if positions:
            yield sentence % {"games": ", ".join(account.after.state.games[game].label for game in sorted(positions))}


def _seats(account: Account, player: int) -> Iterator[str]:
    old, new, held, waiting = account.earlier.seats, account.later.seats, Seat.Status.SEATED, Seat.Status.WAITING
    given_up = {game for game, whose in old[held] - new[held] if whose == player}
    passed_on = {game for game, whose in new[held] - old[held] if whose != player}
    waited_for = {game for game, whose in old[waiting] - new[waiting] if whose == player}
    yield from _about_games(
        account,
        (_("These seats are given up at once: %(games)s."), given_up),
        (_("Someone who is waiting gets the seat in: %(games)s."), passed_on),
        (_("The place on the waiting list is given up in: %(games)s."), waited_for),
    )
    if given_up or waited_for:
        yield _("Checking in at the door brings the sign-up back, but only with the seats that are still free.")


def _games_of(matches: Iterable[MatchRow], player: int) -> set[int]:
    return {match.game for match in matches if player in match.facts.players}


def _matches(account: Account, player: int) -> Iterator[str]:
    reported = _games_of((board_match.match for board_match in account.dropped_reports), player)
    yield from _about_games(
        account,
        (_("A reported result will be dropped, unless the desk accepts it first, in: %(games)s."), reported),
        (_("The match under way is stopped in: %(games)s."), _games_of(account.stopped, player)),
    )


def _play(account: Account, player: int) -> Iterator[str]:
    if not _is_checked_in(account.after.state, player):
        return
    left = {game for game, leaver in account.out_of_play if leaver == player}
    forfeited = _games_of(account.forfeited, player)
    yield from _about_games(
        account,
        (_("Play ends at once in: %(games)s."), left),
        (_("The matches that are drawn and not finished are lost by walkover in: %(games)s."), forfeited),
    )
    yield _("The points won so far stay.")
    if left:
        yield _("Only staff can bring a player back, and a walkover may then stand.")


def _standing(account: Account, player: int) -> Iterator[str]:
    before, after = account.before.state, account.after.state
    if not _is_checked_in(before, player):
        return
    if not _is_checked_in(after, player):
        yield _("The check-in is undone.")
    elif after.people[player].hidden and not before.people[player].hidden:
        yield _("Public pages show the start number in place of the name.")


def _is_checked_in(state: EventState, player: int) -> bool:
    return player in state.people and state.people[player].checked_in
