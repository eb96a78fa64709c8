"""The pages that a code opens. The code is their only key: they read no session and set no cookie."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from games.models import Code
from games.outcomes import result_in_words, with_result
from games.people import as_subjects
from games.public_names import numbered
from games.reporting import proposing
from games.reporting.board_matches import BoardMatch, board_matches, match_at, reports_in_words
from games.sheets import pairings, sheet_lines, typed_outcome
from games.state import EventState, MatchRow, read_state
from games.words import round_of
from tournament.models import Event, Game
from tournament.refusals import Refused
from tournament.web.live import unless_unchanged

_POSTS_A_MINUTE = 12
_View = Callable[..., HttpResponseBase]


def _for_code(view: _View) -> _View:
    """Hands the view its Code, and answers a poll that finds nothing new."""

    @wraps(view)
    def opened(request: HttpRequest, secret: str, **kwargs: Any) -> HttpResponseBase:
        working = Code.objects.filter(reporting__on=True, reporting__event__locked=False)
        code = working.select_related("reporting__event", "game").filter(secret=secret).first()
        if code is None:
            return _no_entry(request)
        return unless_unchanged(request, code.reporting.page_stamp, lambda: view(request, code, **kwargs))

    return login_not_required(csrf_exempt(never_cache(opened)))


def _no_entry(request: HttpRequest) -> HttpResponseBase:
    return render(request, "games/reporting/no_entry.html", status=HTTPStatus.NOT_FOUND)


def _public_state(event: Event) -> EventState:
    """The play with everyone renamed, so that no page or message built on it can give away more than a public name."""
    state = read_state(event)
    known = state.short_names if event.public_pages else {}
    names = numbered({number: known.get(number, "") for number in state.people})
    people = {
        number: person._replace(first_name=names[number], last_name="", lineup=None, has_namesake=False)
        for number, person in state.people.items()
    }
    return replace(state, people=people)


def _seal(game: int, board: int, match: int) -> str:
    """A signature that the match was once at this board, so that an address cannot be edited to see another."""
    return salted_hmac("reporting", f"{game}-{board}-{match}", algorithm="sha256").hexdigest()[:12]


def board_match_address(code: Code, board_match: BoardMatch) -> str:
    place = (board_match.game.pk, board_match.board, board_match.match.pk)
    return reverse("table_match", args=[code.secret, *place, _seal(*place)])


@_for_code
@require_safe
def table(request: HttpRequest, code: Code) -> HttpResponseBase:
    """The kiosk's list, or the way to the match now at a board."""
    event = code.reporting.event
    context = {"event": event, "game": code.game, "board": code.board}
    if code.game is None:
        state, now = _public_state(event), board_matches(code.reporting)
        boards = [
            (m, board_match_address(code, m), [state.people[p].name for p in state.present(m.match)]) for m in now
        ]
        games = [(game, own) for game in state.games if (own := [row for row in boards if row[0].game == game])]
        return render(request, "games/reporting/kiosk.html", context | {"games": games})
    if here := match_at(code.reporting, code.game, code.board):
        return redirect(board_match_address(code, here))
    return render(request, "games/reporting/free_board.html", context)


@_for_code
@require_http_methods(["GET", "HEAD", "POST"])
def table_match(request: HttpRequest, code: Code, game: int, board: int, match: int, seal: str) -> HttpResponseBase:
    """One match at one board. It never moves on to the next pair."""
    event = code.reporting.event
    is_own = code.game is None or (code.game_id, code.board) == (game, board)
    played = next((own for own in read_state(event).games if own.pk == game), None)
    if not (played and is_own and constant_time_compare(seal, _seal(game, board, match))):
        return _no_entry(request)
    fault, status = "", HTTPStatus.OK
    if request.method == "POST" and _is_over_the_limit(code, game, board) and not _is_new_objection(request.POST, code):
        fault = _("Too much has been sent from this board. Wait a minute, or go to the desk.")
        status = HTTPStatus.TOO_MANY_REQUESTS
    elif request.method == "POST":
        try:
            _do_as_posted(request.POST, code, played, board, match)
        except Refused as refusal:
            fault, status = refusal.message, HTTPStatus.CONFLICT
        else:
            return redirect(request.path)
    context = _match_context(code, played, board, match, request.POST if fault else None)
    return render(request, "games/reporting/match.html", context | {"fault": fault}, status=status)


def _is_over_the_limit(code: Code, game: int, board: int) -> bool:
    """Counts this post, and says whether it is one too many. It goes by board, as all may share one address."""
    key = f"reporting:{code.secret}:{game}:{board}:{_this_minute()}"
    cache.add(key, 0, timeout=120)
    return cache.incr(key) > _POSTS_A_MINUTE


def _is_new_objection(posted: QueryDict, code: Code) -> bool:
    """Whether this is a report's first objection. That is always heard, or a flood would shield a false report."""
    unopposed = code.reporting.reports.filter(objected=False).values_list("state", flat=True)
    return posted.get("do") == "object" and posted.get("seen") in set(unopposed)


def _this_minute() -> int:
    return int(time.time() // 60)


def _board_match(code: Code, board: int, match: int) -> BoardMatch | None:
    return next((one for one in board_matches(code.reporting) if (one.match.pk, one.board) == (match, board)), None)


def _do_as_posted(posted: QueryDict, code: Code, game: Game, board: int, match: int) -> None:
    event = code.reporting.event
    if posted.get("do") == "referee":
        return proposing.call_referee(event=event, game=game, board=board)
    board_match = _board_match(code, board, match)
    if board_match is None or board_match.state != posted.get("seen"):
        raise Refused(_("This match has changed since the page showed it, so nothing was sent."))
    if posted.get("do") == "object":
        return proposing.object_to_report(event=event, state=board_match.state)
    state, outcome = _public_state(event), posted.get("outcome", "")
    if state.rules_in(board_match.match).has_long_results:
        typed = posted.copy()
        typed.pop("outcome", None)
        outcome = typed_outcome(state, board_match.match, typed)
    elif not outcome:
        raise Refused(_("First tap who won."))
    return proposing.report_result(event=event, state=board_match.state, outcome=outcome)


def _dropped_outcomes(code: Code, match: int, row: MatchRow | None) -> list[str]:
    """What was reported of the match, and now neither waits for the desk nor is its result."""
    waiting = [report.outcome for m in board_matches(code.reporting) if m.match.pk == match for report in m.reports]
    sent = code.reporting.receipts.filter(match=match).values_list("outcome", flat=True)
    return [outcome for outcome in sent if outcome not in waiting and not (row and row.outcome == outcome)]


def _match_context(code: Code, game: Game, board: int, match: int, typed: QueryDict | None) -> dict[str, Any]:
    event, board_match = code.reporting.event, _board_match(code, board, match)
    state = _public_state(event)
    context = {
        "event": event,
        "game": game,
        "board": board,
        "board_match": board_match,
        "kiosk": code.game is None and reverse("table", args=[code.secret]),
        "referee_called": code.reporting.calls.filter(game=game, board=board).exists(),
    }
    names = as_subjects({number: person.name for number, person in state.people.items()}, event)
    row = state.find_row(match)
    if dropped := _dropped_outcomes(code, match, row):
        # A match that was removed has no players left to name.
        words = [result_in_words(with_result(row.facts, outcome), names) for outcome in dropped] if row else []
        context |= {"is_dropped": True, "dropped": words}
    if board_match is None:
        return context | {"result": row and not row.facts.is_open and result_in_words(row.facts, names)}
    row = board_match.match
    if typed and (typed.get("seen") != board_match.state or "do" in typed):
        typed = None
    return context | {
        "round": round_of(state, row),
        "reports": reports_in_words(board_match, names),
        "lines": sheet_lines(state, row, typed or None),
        "pairing": pairings(state, row.game, [row])[0],
    }
