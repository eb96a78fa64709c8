"""A game's real settings as sentences, for players and their parents."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django import template
from django.db.models import Max
from django.utils.translation import gettext as _

from games.engine.formats import applies, format_of
from games.engine.ranking.tie_breaks import TIE_BREAKS
from games.models import Outcome, stages_of
from games.setup.proposing import plan_of
from games.setup.stage_words import dealing, entering, particulars, plan_in_words
from games.setup.words import in_stage, tie_break_label
from games.sheets import allows_a_draw, sets_in_words
from tournament.known_games import SPORTS
from tournament.models import Event, Game
from tournament.rules import Rules
from tournament.web.point_fields import points_text

register = template.Library()


class _Described(NamedTuple):
    # The evening's own short wording says it all.
    as_the_evening: bool
    # The names of games that are played alike, and how. The names are blank if that is all of them.
    games: list[tuple[str, list[str]]]
    tie_breaks: list[str]
    only_knock_outs: bool


@register.simple_tag
def rules_described(event: Event) -> _Described:
    games = list(event.games.select_related("category"))
    are_plain = all(game.settles_by_dice and not game.has_settings for game in games)
    if event.rules.general and event.rules.general_place_points is None and are_plain:
        return _Described(as_the_evening=True, games=[], tie_breaks=[], only_knock_outs=False)
    # A cancelled game is not described, unless they all are.
    games = [game for game in games if not game.ended or game.rounds.exists()] or games
    alike: dict[tuple[str, ...], list[str]] = {}
    for game in games:
        name = game.label if game.category is None else f"{game.label} ({game.category.name})"
        alike.setdefault(tuple(rules_in_words(game)), []).append(name)
    return _Described(
        as_the_evening=False,
        games=[(", ".join(names) if len(games) > 1 else "", list(lines)) for lines, names in alike.items()],
        tie_breaks=list(dict.fromkeys(line for game in games for line in tie_breaks_explained(game))),
        only_knock_outs=all(stages_of(game)[0].rules.is_bracket for game in games),
    )


@register.filter
def rules_in_words(game: Game) -> list[str]:
    stages = stages_of(game)
    if len(game.stage_settings) > 1:
        lines = [in_stage(index, " ".join(stage_in_words(game, index))) for index in range(len(stages))]
        return [*lines, how_matches_go(game), _("Whoever reaches a later stage is placed higher.")]
    first, last = stages[0].rules, stages[-1].rules
    lines = [format_in_words(game), how_matches_go(game), _points(first), _ending(last), _tie_breaks(first)]
    return [line for line in [*lines, *particulars(first)] if line]


@register.filter
def stage_in_words(game: Game, index: int) -> list[str]:
    rules = stages_of(game)[index].rules
    lines = [_stage_format(game, index), _points(rules), _tie_breaks(rules), *particulars(rules), _ending(rules)]
    return [line for line in lines if line]


@register.filter
def plan_described(game: Game) -> str:
    """Groups and a bracket in one sentence, for the players so far. Blank for another game, or with no players."""
    if len(game.stage_settings) != 2 or not (plan := plan_of(game)) or plan.players < 2:
        return ""
    return _("For %(count)d players: %(plan)s") % {"count": plan.players, "plan": plan_in_words(plan)}


def _in_each_stage(game: Game, words: Callable[[Rules], str]) -> str:
    """What is true of the stages. They are named only where they differ."""
    stages = stages_of(game) if game.stage_settings else stages_of(game)[:1]
    said = {index: line for index, stage in enumerate(stages) if (line := words(stage.rules))}
    if len(set(said.values())) == 1:
        return next(iter(said.values()))
    return " ".join(in_stage(index, line) for index, line in said.items())


@register.filter
def format_in_words(game: Game) -> str:
    if len(game.stage_settings) > 1:
        return " ".join(in_stage(index, _stage_format(game, index)) for index in range(len(game.stage_settings)))
    return _stage_format(game, 0)


def _stage_format(game: Game, index: int) -> str:
    stages = stages_of(game)
    rules, before = stages[index].rules, stages[index - 1].rules if index else None
    duel = _("Two sides play each match.") if game.event.members else _("One against one.")
    seating = _("Tables of up to %(size)d.") % {"size": rules.table_size} if rules.at_tables else duel
    lines = [] if before and before.table_size == rules.table_size else [seating]
    if game.stage_settings:
        lines += entering(rules, before, follows_players=bool(game.going_on))
        lines += dealing(rules, before, follows_players=bool(game.going_on), has_seeded=bool(game.seeded))
    return " ".join(
        filter(None, [*lines, *format_of(rules).described(rules, _), early_pairs_in_words(game.event, rules)])
    )


@register.filter
def early_pairs_in_words(event: Event, rules: Rules) -> str:
    """Blank where every round waits for the one before."""
    if not (event.auto_draw and format_of(rules).pairs_early(rules)):
        return ""
    return _("Two on equal points who have not met may be paired by lot as soon as both have finished the round.")


@register.filter
def how_matches_go(game: Game) -> str:
    """Who starts, and what becomes of a drawn match."""
    return _in_each_stage(game, lambda rules: _how_matches_go(game, rules))


def _how_matches_go(game: Game, rules: Rules) -> str:
    draws = allows_a_draw(game, rules)
    if rules.at_tables:
        return _("The first seat at the table starts. The referee's word is final.")
    if game.settles_by_dice and not (rules.sides or draws):
        return _("The higher roll of a die starts. A drawn match is decided by dice, and the referee's word is final.")
    if draws:
        ending = _("A match may end in a draw. The referee has the last word.")
    elif game.settles_by_dice:
        ending = _("A drawn match is decided by dice. The referee has the last word.")
    else:
        ending = (_sets(game) or _("Play until someone wins.")) + " " + _("The referee has the last word.")
    return f"{_who_starts(game, rules)} {ending}"


def _sets(game: Game) -> str:
    """The number may have changed during play. Only the results tell what it was."""
    if not game.sets:
        return ""
    played = game.matches.filter(outcome__in=[Outcome.FIRST_PLAYED, Outcome.SECOND_PLAYED])
    lengths = played.annotate(length=Max("players__score")).order_by("pk").values_list("length", flat=True)
    if earlier := dict.fromkeys(points_text(length) for length in lengths if length and length != game.sets):
        return sets_in_words(game) + " " + _("Earlier matches were played to %(sets)s.") % {"sets": ", ".join(earlier)}
    return sets_in_words(game)


def _who_starts(game: Game, rules: Rules) -> str:
    if rules.sides:
        return _("The draw says who starts.") if game.sport else _("The draw says who starts (has white).")
    return str(SPORTS[game.sport].who_starts) if game.sport else _("The higher roll of a die starts.")


@register.filter
def points_in_words(game: Game) -> str:
    """What each result pays. Blank for a knock-out, which pays nothing."""
    return _in_each_stage(game, _points)


def _points(rules: Rules) -> str:
    if rules.is_bracket:
        return ""
    if rules.at_tables:
        return _table_points(rules)
    paid = {
        "win": _("%(points)s for a win"),
        "draw": _("%(points)s for a draw"),
        "loss": _("%(points)s for a loss"),
        "bye": _("%(points)s for a bye"),
    }
    parts = (
        words % {"points": points_text(getattr(rules, name))}
        for name, words in paid.items()
        if applies(name, rules) and getattr(rules, name) is not None
    )
    return _("Points: %(list)s.") % {"list": ", ".join(parts)}


def _table_points(rules: Rules) -> str:
    if rules.place_points is None:
        return _("Your score at the table is your points.")
    lists = (
        _("%(points)s at a table of %(size)d") % {"points": listed_points(points), "size": size}
        for size, points in sorted(rules.place_points.items(), reverse=True)
    )
    return _("Points for places: %(list)s. Those who share a place share the points.") % {"list": "; ".join(lists)}


@register.filter
def listed_points(points: Iterable[float]) -> str:
    return ", ".join(map(points_text, points))


def _tie_breaks(rules: Rules) -> str:
    if not applies("tie_breaks", rules):
        return ""
    if not rules.tie_break_names:
        return _("On equal points a throw of dice decides.")
    names = ", ".join(map(tie_break_label, rules.tie_break_names))
    return _("On equal points these decide, in turn: %(list)s, and last a throw of dice.") % {"list": names}


@register.filter
def tie_breaks_explained(game: Game) -> list[str]:
    """A sentence for each of the game's tie-breaks but round wins, which explain themselves."""
    ranked = (stage.rules for stage in stages_of(game) if applies("tie_breaks", stage.rules))
    names = dict.fromkeys(name for rules in ranked for name in rules.tie_break_names)
    return [f"{tie_break_label(name)}: {_(TIE_BREAKS[name].explained)}" for name in names if name != "round_wins"]


def _ending(rules: Rules) -> str:
    return " ".join(format_of(rules).ending_described(rules, _))
