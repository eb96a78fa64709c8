"""What is drawn next in a game, and the record with it drawn. Everything that draws asks here."""

from itertools import count
from typing import NamedTuple

from games.engine.cut import cut
from games.engine.dealing import entered
from games.engine.facts import GameRecord, Record, Stage
from games.engine.formats import duels, format_of
from games.engine.formats.base import Amendment, Obstacle, SittingOut, as_forfeit, with_game, with_rounds
from games.engine.groups import follow_field, largest_group, next_rounds, with_latecomers
from games.engine.pairing import Pair
from games.engine.stages import follow_results, group_sizes, stage_is_over, stage_to_seed, undrawn_rounds


class NextDraw(NamedTuple):
    # None if it can be drawn now.
    obstacle: Obstacle | None
    # The index of the stage that it seeds. None if it adds rounds to the present one.
    stage: int | None = None
    # The desk sees it before confirming it: a cut, a bracket or groups.
    needs_a_look: bool = False

    @property
    def follows_a_cut(self) -> bool:
        """It decides who goes through, which the desk must see and confirm."""
        return bool(self.stage)


def next_draw(record: Record, game: GameRecord) -> NextDraw:
    stage = stage_to_seed(game)
    if stage is None or (stage and undrawn_rounds(game)):
        return NextDraw(obstacle_to_draw(record, game))
    rules = game.stages[stage].rules
    return NextDraw(obstacle_to_seeding(record, game), stage, stage > 0 or rules.is_bracket or rules.groups > 1)


def obstacle_to_draw(record: Record, game: GameRecord) -> Obstacle | None:
    """What stands in the way of the present stage's next round."""
    if game.ended and not game.stage.is_seeded:
        return Obstacle.ENDED
    format_ = format_of(game.stage.rules)
    if undrawn_rounds(game) <= 0:
        return Obstacle.ALL_DRAWN
    if format_.waits_for_results and any(game.open_before_the_draw()):
        return Obstacle.RESULTS_MISSING
    field = largest_group(record, game)
    if field < least_players(game):
        return Obstacle.TOO_FEW
    return Obstacle.TOO_MANY if field > format_.most_players else None


def least_players(game: GameRecord) -> int:
    """The fewest for whom the present stage can be drawn. In a game in stages, two play a single match."""
    return 2 if game.in_stages else format_of(game.stage.rules).least_players


def stage_to_draw(record: Record, game: GameRecord) -> Stage:
    """The one that the next draw is for: the present stage, or the next once its rounds are all drawn."""
    return game.stages[next_draw(record, game).stage or game.reached]


def obstacle_to_seeding(record: Record, game: GameRecord) -> Obstacle | None:
    """What stands in the way of seeding the next stage. ALL_DRAWN if none is left."""
    if (index := stage_to_seed(game)) is None:
        return Obstacle.ENDED if game.cancelled else Obstacle.ALL_DRAWN
    # Only a first stage can have too few. A later one may have one player or none, or the game could never finish.
    field, rules = len(record.in_play(game)), game.stages[index].rules
    if not index and field < least_players(game):
        return Obstacle.TOO_FEW
    if index:
        if not stage_is_over(game):
            return Obstacle.ROUNDS_LEFT if undrawn_rounds(game) else Obstacle.RESULTS_MISSING
        if (found := cut(record, game)).ties:
            return Obstacle.THROW_NEEDED
        field = sum(map(len, found.through))
    return Obstacle.TOO_MANY if group_sizes(field, rules)[0] > format_of(rules).most_players else None


def with_next_round(record: Record, position: int, sitting_out: SittingOut | None = None) -> Record:
    """Adds the next round or completes a partial one; or adds them all, in a format that draws them at once."""
    record = with_latecomers(record, position)
    drawn = next_rounds(record, position, sitting_out or {})
    return with_rounds(record, position, record.games[position].stage.whole_rounds + drawn)


def with_draw(record: Record, position: int, draw: NextDraw, sitting_out: SittingOut | None = None) -> Record:
    """A new stage comes with its first matches."""
    if draw.stage is None:
        return with_next_round(record, position, sitting_out)
    record = with_latecomers(record, position)
    stages, stage = record.games[position].stages, entered(record, position)
    record = with_game(record, position, stages=(*stages[: draw.stage], stage, *stages[draw.stage + 1 :]))
    if stage.is_seeded:
        return with_results_followed(record, position)
    # Ending a game early ends only the rounds of the stage that it is in.
    record = with_game(record, position, ended=False)
    return with_next_round(record, position, sitting_out) if undrawn_rounds(record.games[position]) else record


def with_results_followed(record: Record, position: int) -> Record:
    while due := follow_results(record.games[position]):
        record = _amended(record, position, due)
    return record


def with_what_comes_next(record: Record, position: int) -> Record | Obstacle:
    """For a record that no services keep going: the next draw, or else the matches that follow with no draw."""
    game = record.games[position]
    format_, draw = format_of(game.stage.rules), next_draw(record, game)
    if draw.obstacle is None:
        return with_draw(record, position, draw)
    if format_.fixed_opponents and not game.ended and any(game.open_matches()):
        if largest_group(record, game) > format_.most_players:
            return Obstacle.TOO_MANY
        followed = _amended(with_latecomers(record, position), position, follow_field(record, position, ()))
    else:
        followed = with_results_followed(record, position)
    if followed != record:
        return followed
    return Obstacle.RESULTS_MISSING if game.stage.rules.is_bracket and any(game.open_matches()) else draw.obstacle


def _amended(record: Record, position: int, amendments: list[Amendment]) -> Record:
    """A leaver forfeits the matches that they add."""
    game = record.games[position]
    rounds, in_play = game.stage.rounds, set(record.in_play(game))
    for amendment in amendments:
        added = tuple(as_forfeit(match, in_play) or match for match in amendment.added)
        rounds = amendment._replace(added=added).applied_to(rounds)
    return with_rounds(record, position, rounds)


def repeats(game: GameRecord) -> set[tuple[int, Pair]]:
    """Each rematch and second bye within a stage, as its round's number and the pair; a bye is a pair with BYE.

    People meet again as a matter of course at tables, and where everyone meets everyone twice, so those are not listed.
    """
    found: set[tuple[int, Pair]] = set()
    numbers = count(1)
    for stage in game.stages:
        met: set[Pair] = set()
        for round_, number in zip(stage.rounds, numbers, strict=False):
            pairs = duels.pairs_of(round_) if format_of(stage.rules).chooses_pairs else []
            found.update((number, pair) for pair in met.intersection(pairs))
            met.update(pairs)
    return found
