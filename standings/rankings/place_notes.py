"""Why a player has their place, in a few words."""

from functools import cached_property, lru_cache

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.engine.formats.bracket import Course, Slot
from games.engine.ranking.levels import Parting
from games.engine.ranking.tie_breaks import TIE_BREAKS
from standings.late_changes import overtaking
from standings.scoreboard import Scoreboard
from standings.scored_game import Group, ScoredGame
from standings.scoring.rows import Classification, GeneralRow, Row
from tournament.points import Exact
from tournament.web.point_fields import points_text


class PlaceNotes:
    """The notes of one ranking."""

    def __init__(self, scoreboard: Scoreboard, of: Classification) -> None:
        self._state, self._game, self._language = scoreboard.state, scoreboard.game_of(of), get_language()
        self._course = None if of.game is None else scoreboard.state.brackets[of.game]
        ties = (tie for tie in scoreboard.standings.dice_needed if tie.classification == of)
        self._throwers = {player for tie in ties for player in tie.players}

    def note(self, row: Row) -> str:
        """Why the row has no place or no settled one, how far it went in the finals, and what broke its tie."""
        game, course = self._game, self._course
        group = game.last_groups.get(row.player) if game else None
        if row.place is None:
            if isinstance(row, GeneralRow) and row.games_played < row.games_required:
                counts = {"played": row.games_played, "required": row.games_required}
                return _("not classified: %(played)d of %(required)d games") % counts
            return self._why_no_place(row.player, group)
        own_group = group if game and game.is_split else None
        if own_group and not (course and (row.player in course.progress or row.player in self._absentees)):
            stage, parting = self._after_the_group(own_group, row.player), row.parting
        else:
            stage, parting = self._in_the_finals(game, course, row) if game and course else ("", row.parting)
            if own_group and parting:
                # Those who went equally far keep the order of the stage before.
                stage = _joined(stage, self._after_the_group(own_group, row.player))
        adjusted = _adjusted(group, row.player) if group and not own_group else ""
        return _joined(stage, adjusted, self.tie(row.player, parting))

    def in_group(self, group: Group, row: Row) -> str:
        """The same of a row in that group, with the points that were not won in its matches."""
        if row.place is None:
            return self._why_no_place(row.player, group)
        carried = group.results.game.stage.carried.get(row.player)
        return _joined(
            _("withdrawn") if self._game and row.player not in self._game.in_play else "",
            _("carried over: %(points)s") % {"points": points_text(carried)} if carried else "",
            _adjusted(group, row.player),
            self.tie(row.player, row.parting, group.stage_index),
        )

    def tie(self, player: int, parting: Parting | None, stage: int | None = None) -> str:
        """What broke their tie, or will. With a `stage`, only a throw that is needed in that one is told."""
        game = self._game
        is_told = stage is None or (game and game.played.in_stages and stage == game.played.reached)
        return _("a throw will decide") if is_told and player in self._throwers else _parted(parting, self._language)

    def _why_no_place(self, player: int, group: Group | None) -> str:
        if self._state.people[player].disqualified:
            return _("disqualified")
        if group and player in group.stage.annulled:
            return _("left early: results annulled")
        return _("did not play")

    def _after_the_group(self, group: Group, player: int) -> str:
        place = group.rows[player].place
        if place is None:
            return f"{group.name}: {self._why_no_place(player, group)}"
        words = _("%(table)s, place %(place)d") % {"table": group.name, "place": place}
        late = _("not in the next stage, which had already been drawn") if player in self._overtakers else ""
        return _joined(words if group.has_results else group.name, late)

    @cached_property
    def _overtakers(self) -> list[int]:
        found = overtaking(self._game) if self._game else None
        return found.ahead + found.level if found else []

    @cached_property
    def _absentees(self) -> set[int]:
        return self._course.absentees if self._course else set()

    def _in_the_finals(self, game: ScoredGame, course: Course, row: Row) -> tuple[str, Parting | None]:
        if row.player in self._absentees:
            return _("absent from the finals"), row.parting
        if row.player in course.progress:
            own = [slot for slot in course.slots if row.player in slot.players]
            return _how_far(own[-1], row.player, course, row.player not in game.in_play) if own else "", row.parting
        if row.player in self._overtakers:
            return _("not in the finals, which had already been drawn"), row.parting
        # Only someone with as many points as a finalist will wonder.
        if not game.played.reached or all(game.ranking.rows[one].points > row.points for one in course.progress):
            return "", row.parting
        at_the_cut = game.ranking.stages[0].groups[0].rows[row.player].parting
        at_the_cut = at_the_cut and (at_the_cut.lost or at_the_cut)
        return _("not in the finals"), at_the_cut if at_the_cut and at_the_cut.own < at_the_cut.rival else row.parting


def signed(points: Exact) -> str:
    return f"{'−' if points < 0 else '+'}{points_text(max(points, -points))}"


def _joined(*notes: str) -> str:
    return "; ".join(filter(None, notes))


def _adjusted(group: Group, player: int) -> str:
    points = group.adjustment(player)
    return _("referee's adjustment: %(points)s") % {"points": signed(points)} if points else ""


def _how_far(last: Slot, player: int, course: Course, has_left: bool) -> str:
    stage = course.name_of(last, _)
    if not last.order:
        return (_("withdrew: %(stage)s") if has_left else _("still playing: %(stage)s")) % {"stage": stage}
    if last.match and not last.match.came(player):
        return _("absent: %(stage)s") % {"stage": stage}
    if last.round < course.rounds:
        return _("went as far as the %(stage)s") % {"stage": stage}
    if last.match and last.match.is_table:
        return _at_the_final_table(last, player)
    if last.third_place:
        return _("won the match for third place") if last.order[0] == player else _("lost the match for third place")
    return _("won the final") if last.order[0] == player else _("lost the final")


def _at_the_final_table(final: Slot, player: int) -> str:
    places = (final.match and final.match.places) or {}
    place = places[player]
    words = _("place %(place)d at the final table") % {"place": place}
    return f"{words}; " + _("parted by the seeding") if list(places.values()).count(place) > 1 else words


@lru_cache(maxsize=4096)
def _parted(parting: Parting | None, language: str) -> str:
    if parting is None:
        return ""
    score = ":".join(
        _as_ratio(value) if parting.rule == "mini_table" else points_text(value, parting.rule.endswith("_per_match"))
        for value in (parting.own, parting.rival)
    )
    name, _colon, place = parting.rule.partition(":")
    if name in ("stage", "group", "group_place"):
        # The note has named the group and the place in it.
        return ""
    beside_tie_breaks = {
        "games_won": _("parted by games won"),
        "points_per_match": _("parted by points per match"),
        "difference_per_match": _("parted by score difference per match"),
        "score_per_match": _("parted by score per match"),
        "dice": _("parted by dice"),
        "play_off": _("parted by a play-off"),
    }
    rule = beside_tie_breaks.get(name) or _(TIE_BREAKS[name].parted_by) % {"place": place}
    if parting.lost is None or not (first := _parted(parting.lost, language)):
        return f"{rule} {score}"
    second = score if parting.lost.rule == parting.rule else f"{rule} {score}"
    return _("%(first)s, then %(second)s") % {"first": first, "second": second}


def _as_ratio(share_won: Exact) -> str:
    return "∞" if share_won == 1 else points_text(share_won / (1 - share_won), decimals=True)
