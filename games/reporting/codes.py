"""Turning reporting on, and the codes that open the boards."""

from collections.abc import Collection

from django.conf import settings

from games.actions import PlayAction
from games.models import Code, Reporting, new_secret
from games.reporting.board_matches import match_at, reporting_change
from tournament.changes import change, update_fields
from tournament.models import Event, Staff


def set_reporting(*, event: Event, actor: Staff | None, on: bool, wait: int | None = None) -> None:
    """Turns reporting on or off. Turning it off drops the reports, and keeps the codes, which may be printed."""
    with change(event, actor) as this:
        reporting, _created = Reporting.objects.get_or_create(event=event)
        if not update_fields(reporting, {"on": on, "wait": wait if on else None}):
            return
        # They were sent on other terms.
        reporting.reports.update(due=None)
        if not on:
            reporting.reports.all().delete()
            reporting.calls.all().delete()
            this.log(PlayAction.REPORTING_OFF)
        elif wait:
            this.log(PlayAction.REPORTING_WAITS, seconds=wait)
        else:
            this.log(PlayAction.REPORTING_ON)


def codes_of(reporting: Reporting) -> dict[tuple[int | None, int | None], Code]:
    """The event's codes by game and board, after the kiosk's at (None, None). Any that is missing is made now."""
    games = {game.pk: game for game in reporting.event.games.all()}
    boards = [(pk, board) for pk, game in games.items() for board in game.board_numbers]
    wanted: list[tuple[int | None, int | None]] = [(None, None), *boards]
    stored = {(code.game_id, code.board): code for code in reporting.codes.all()}
    if missing := [Code(reporting=reporting, game_id=g, board=b) for g, b in wanted if (g, b) not in stored]:
        Code.objects.bulk_create(missing, ignore_conflicts=True)
        stored = {(code.game_id, code.board): code for code in reporting.codes.all()}
    for code in stored.values():
        code.game = games.get(code.game_id or 0)
    return {key: stored[key] for key in wanted}


def renew_codes(*, event: Event, actor: Staff | None, code: Code | None = None) -> None:
    """Renews one code, or else all. What was sent from that board, or from any, is dropped."""
    with reporting_change(event) as reporting:
        here = match_at(reporting, code.game, code.board) if code else None
        with change(event, actor) as this:
            for own in reporting.codes.filter(**{"pk": code.pk} if code else {}):
                update_fields(own, {"secret": new_secret(), "printed_for": ""})
            if code and code.game:
                if here:
                    reporting.reports.filter(state=here.state).delete()
                reporting.calls.filter(game=code.game, board=code.board or 0).delete()
                this.log(PlayAction.BOARD_CODE_RENEWED, game=code.game, board=code.board)
            elif code:
                # Nothing says which reports came from the kiosk, so the desk looks at them all.
                reporting.reports.update(due=None)
                this.log(PlayAction.KIOSK_CODE_RENEWED)
            else:
                reporting.reports.all().delete()
                reporting.calls.all().delete()
                this.log(PlayAction.CODES_RENEWED)


def note_printed(*, event: Event, codes: Collection[int], address: str) -> None:
    """Notes that those codes were printed with that address, which may be older than the server's."""
    with reporting_change(event) as reporting:
        reporting.codes.filter(pk__in=codes).update(printed_for=address)


def outdated_codes(reporting: Reporting | None) -> int:
    """How many cards in use were printed for another address than the server has now."""
    if not (reporting and settings.PUBLIC_URL):
        return 0
    printed = reporting.codes.exclude(printed_for__in=["", settings.PUBLIC_URL]).select_related("game")
    return sum(code.game is None or (not code.game.ended and code.board in code.game.board_numbers) for code in printed)
