"""A match as the forms for its result show it, and the result that a typed sheet of places, scores and absentees makes.

A sheet's fields are `place-N` and `score-N` for each start number, and `absent` with those who did not come.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engine.draw import repeats
from games.engine.facts import Match
from games.outcomes import SIDES, full_outcome, places_by, with_result
from games.people import PersonRow
from games.state import EventState, MatchRow
from games.words import group_of, match_note, missing_in_words, round_of
from tournament.limits import MAX_SCORE
from tournament.models import Game
from tournament.points import from_text
from tournament.refusals import Refused
from tournament.rules import Rules
from tournament.web.point_fields import points_text


class SheetLine(NamedTuple):
    person: PersonRow
    # They have left the game, or are disqualified.
    gone: bool
    absent: bool
    place: str
    score: str
    won: bool


class Pairing(NamedTuple):
    match: MatchRow
    # One for each player.
    lines: tuple[SheetLine, ...]
    rematch: bool
    time_limit: int | None
    # For whom it waits, if they have left or stepped out, or that it was interrupted.
    missing: str
    # For a table, or a duel with scores.
    has_sheet: bool
    scores: bool
    # How many win it, if the scores are sets or legs.
    sets: int | None
    has_legs: bool
    may_be_drawn: bool
    first_starts: bool
    # The round's name in a bracket, and otherwise its group's.
    stage: str
    # It is a round ahead of the game's other matches.
    is_early: bool

    @property
    def sides(self) -> list[tuple[str, PersonRow]]:
        """A duel's players, with what an outcome calls each."""
        return [(side, line.person) for side, line in zip(SIDES, self.lines, strict=False)]

    @property
    def note(self) -> str:
        return match_note(self.match)


def pairings(state: EventState, position: int, matches: list[MatchRow]) -> list[Pairing]:
    repeated = repeats(state.record.games[position])
    game, drawn = state.games[position], state.record.games[position].rounds_drawn
    return [
        Pairing(
            match,
            sheet_lines(state, match),
            (match.round, tuple(sorted(match.facts.players))) in repeated,
            game.time_limit,
            missing_in_words(state, match)
            or (_("Interrupted: first to the next free board.") if match.interrupted else ""),
            has_sheet=state.rules_in(match).has_long_results,
            scores=state.rules_in(match).scores,
            sets=game.sets,
            has_legs=game.has_legs,
            may_be_drawn=allows_a_draw(game, state.rules_in(match)),
            first_starts=state.rules_in(match).says_who_starts,
            stage=round_of(state, match) if match.in_bracket else group_of(state, match),
            is_early=match.round > drawn,
        )
        for match in matches
        if match.game == position
    ]


def allows_a_draw(game: Game, rules: Rules) -> bool:
    """Whether a match of the stage with those rules may end level."""
    return rules.draw is not None and not (rules.at_tables or rules.is_bracket or game.sets)


def sets_in_words(game: Game) -> str:
    """How many sets or legs win a match, or "" if it has none."""
    if not game.sets:
        return ""
    words = _("The first to win %(sets)d legs wins.") if game.has_legs else _("The first to win %(sets)d sets wins.")
    return words % {"sets": game.sets}


def sheet_lines(state: EventState, match: MatchRow, typed: QueryDict | None = None) -> tuple[SheetLine, ...]:
    """A line for each player, with the saved result or else with what was `typed`."""
    facts, lines = match.facts, []
    places, scores = facts.places or {}, facts.scores or {}
    for player in facts.players:
        gone = player not in state.in_play[match.game]
        absent = facts.is_table and (gone if facts.is_open else not facts.came(player))
        place, score = str(places.get(player, "")), points_text(scores.get(player))
        if typed is not None:
            absent = str(player) in typed.getlist("absent")
            place, score = (typed.get(f"{field}-{player}", "") for field in ("place", "score"))
        lines.append(SheetLine(state.people[player], gone, absent, place, score, facts.won(player)))
    return tuple(lines)


def typed_outcome(state: EventState, match: MatchRow, typed: QueryDict) -> str:
    """The outcome that a posted sheet means. A duel's may also name who won and how, in `outcome`."""
    read = _table if match.facts.is_table else _duel
    return full_outcome(read(state, match, typed))


def _table(state: EventState, match: MatchRow, typed: QueryDict) -> Match:
    rules = state.rules_in(match)
    came = {p: state.people[p].distinct_name for p in match.facts.players if str(p) not in typed.getlist("absent")}
    places, scores = _places(typed, came), _scores(typed, came) if rules.scores else {}
    by_scores = rules.scores and bool(scores or not places or rules.place_points is None)
    if lacking := ", ".join(name for player, name in came.items() if player not in (scores if by_scores else places)):
        message = (
            _("Give a score, or mark as absent: %(names)s.")
            if by_scores
            else _("Give a place, or mark as absent: %(names)s.")
        )
        raise Refused(message % {"names": lacking})
    return replace(match.facts, places=_ranked(came, scores, places), scores=scores or None)


def _duel(state: EventState, match: MatchRow, typed: QueryDict) -> Match:
    facts, outcome = match.facts, typed.get("outcome")
    named = with_result(facts, outcome) if outcome else None
    if named and not named.is_played:
        return named
    both = {player: state.people[player].distinct_name for player in facts.players}
    scores = _scores(typed, both)
    if (scores or not named) and (lacking := ", ".join(name for p, name in both.items() if p not in scores)):
        raise Refused(_("Give a score for: %(names)s.") % {"names": lacking})
    _check_sets(state.games[match.game], facts, scores, is_whole=not named or named.how != "referee")
    first = [player for player, place in _ranked(both, scores, _places(typed, both)).items() if place == 1]
    if named:
        if named.how in ("played", "draw") and len(first) == 1 and named.winner != first[0]:
            name = state.people[first[0]].subject
            raise Refused(_("The scores say that %(name)s wins. Change them, or the result.") % {"name": name})
        return replace(named, scores=scores or None)
    if len(first) == 1:
        return replace(facts, winner=first[0], how="played", scores=scores)
    if not allows_a_draw(state.games[match.game], state.rules_in(match)):
        raise Refused(_("The scores are equal, and this match cannot be drawn. Choose who wins."))
    return replace(facts, winner=None, how="draw", scores=scores)


def _check_sets(game: Game, saved: Match, scores: Mapping[int, float], *, is_whole: bool) -> None:
    """Refuses sets that the match cannot have had. One that the referee stopped may have fewer, or none."""
    if not game.sets:
        return
    # A correction may keep the length that the match had, which can have changed since.
    lengths = {game.sets, max(saved.scores.values())} if saved.scores and saved.how != "referee" else {game.sets}
    low, high = sorted(scores.values()) or (0, 0)
    is_finished = high in lengths and low < high
    if low < 0 or low % 1 or high % 1 or not (is_finished or (not is_whole and high < game.sets)):
        example = _("Type how many each won, such as %(sets)d:1.") % {"sets": game.sets}
        raise Refused(f"{sets_in_words(game)} {example}")


def _ranked(players: Mapping[int, str], scores: Mapping[int, float], places: Mapping[int, int]) -> dict[int, int]:
    """Final places, such as 1, 2, 2, 4. The higher score goes first, so typed places only part equal scores."""
    merits = {player: (scores.get(player, 0), -places.get(player, len(players) + 1)) for player in players}
    rising = sorted(merits.values())
    return places_by({player: rising.index(merit) for player, merit in merits.items()})


def _places(typed: QueryDict, names: Mapping[int, str]) -> dict[int, int]:
    places, most = {}, len(names) + len(set(typed.getlist("absent")))
    for player, text in _filled(typed, "place", names):
        if not re.fullmatch(r"[0-9]{1,9}", text) or not 1 <= int(text) <= most:
            fault = _("%(name)s: a place is a number from %(least)d to %(most)d.")
            raise Refused(fault % {"name": names[player], "least": 1, "most": most})
        places[player] = int(text)
    return places


def _scores(typed: QueryDict, names: Mapping[int, str]) -> dict[int, float]:
    scores = {}
    for player, text in _filled(typed, "score", names):
        size = from_text(re.sub("^[-+\N{MINUS SIGN}]", "", text))
        # Whoever types "1,500" may mean thousands.
        if size is None or size > MAX_SCORE or re.search(r"[.,]\d{3}", text):
            fault = _("%(name)s: a score is a whole number or a half, from %(least)d to %(most)d.")
            raise Refused(fault % {"name": names[player], "least": -MAX_SCORE, "most": MAX_SCORE})
        scores[player] = -size if text[0] in "-\N{MINUS SIGN}" else size
    return scores


def _filled(typed: QueryDict, field: str, players: Iterable[int]) -> list[tuple[int, str]]:
    return [(player, text) for player in players if (text := typed.get(f"{field}-{player}", "").strip())]
