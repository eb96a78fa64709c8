"""Where a game stands among its stages. Each stage's format answers for that stage."""

from msgspec.structs import replace

from games.engine.facts import GameRecord, Record, Stage
from games.engine.formats import format_of
from games.engine.formats.ahead import current_round
from games.engine.formats.base import Amendment, entrants
from games.engine.formats.bracket import Course
from games.engine.groups import groups_of
from tournament.rules import Rules


def undrawn_rounds(game: GameRecord) -> int:
    """How many rounds of the present stage are still to be drawn. A bracket's come with no draw."""
    return 0 if game.ended or _is_deserted(game) else format_of(game.stage.rules).undrawn_rounds(game)


def rounds_planned(game: GameRecord) -> int:
    """How many the game will have had when its present stage is over."""
    return max(len(game.rounds), game.rounds_drawn + undrawn_rounds(game))


def _is_deserted(game: GameRecord) -> bool:
    """No group has two players left, and nobody can join a later stage."""
    if game.stage.groups is None or not game.reached:
        return False
    left = set(game.withdrawn)
    return all(len(set(group) - left) < 2 for group in game.stage.groups)


def group_sizes(players: int, rules: Rules) -> list[int]:
    """The groups that so many make, the larger first. Too few make fewer groups."""
    count = max(1, min(rules.groups, players // rules.least_at_table))
    return [(players + at) // count for at in reversed(range(count))]


def undrawn_matches(record: Record, game: GameRecord) -> int:
    in_play, found = record.in_play(game), 0
    for index in () if game.cancelled else range(game.reached, len(game.stages)):
        stage = game.stages[index]
        format_ = format_of(stage.rules)
        if stage.rules.is_bracket or not game.in_stages:
            found += format_.undrawn_matches(game, stage, in_play)
            continue
        if stage.is_drawn:
            present = set(in_play)
            sizes = [len(present.intersection(group)) for group in groups_of(game, index)]
        else:
            sizes = group_sizes(min(len(in_play), entrants(len(in_play), stage.rules)), stage.rules)
        in_play = in_play[: sum(sizes)]
        for players in (tuple(in_play[:size]) for size in sizes):
            alone = Stage(replace(stage.rules, groups=1), rounds=stage.whole_rounds)
            group = GameRecord(game.name, players, (alone,), ended=game.ended and index == game.reached)
            found += format_.undrawn_matches(group, alone, players)
    early = game.stage.partial_round
    return max(0, found - len(early.matches)) if early else found


def stage_is_over(game: GameRecord) -> bool:
    return not any(game.open_matches()) if _is_deserted(game) else format_of(game.stage.rules).is_over(game)


def stage_to_seed(game: GameRecord) -> int | None:
    """The index of the next stage whose entrants are still to be chosen. Rounds before finals have none to choose."""
    index = game.reached if (game.in_stages or game.stage.rules.is_bracket) and not game.begun else game.reached + 1
    return index if index < len(game.stages) and not game.cancelled else None


def round_being_played(game: GameRecord) -> int:
    """The round that the game has reached. Rounds that were only drawn ahead or in part do not count."""
    return game.rounds_drawn if format_of(game.stage.rules).waits_for_results else current_round(game.rounds)


def leads_to_a_bracket(game: GameRecord) -> bool:
    """Whether the stage to be drawn next is one. Pages call it the finals."""
    index = stage_to_seed(game)
    return index is not None and game.stages[index].rules.is_bracket


def is_at_a_cut(game: GameRecord) -> bool:
    """Whether one stage is over, and the next is not drawn yet."""
    return bool(stage_to_seed(game)) and stage_is_over(game)


def is_finished(game: GameRecord) -> bool:
    return stage_to_seed(game) is None and stage_is_over(game)


def can_be_joined(game: GameRecord) -> bool:
    return not (game.ended or game.reached or game.stage.is_seeded or stage_is_over(game))


def follow_results(game: GameRecord) -> list[Amendment]:
    return format_of(game.stage.rules).follow_results(game)


def bracket_of(game: GameRecord) -> Course | None:
    """The course of the present stage, if that is a bracket and is drawn."""
    return format_of(game.stage.rules).course(game.stage)
