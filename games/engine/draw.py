"""What is drawn next in a game, and the record with it drawn. Everything that draws asks here."""

from typing import NamedTuple

from games.engine.cut import cut, seeds
from games.engine.facts import GameRecord, Record
from games.engine.formats import duels, format_of
from games.engine.formats.base import Amendment, Obstacle, SittingOut, as_forfeit, with_game, with_rounds
from games.engine.pairing import Pair
from games.engine.stages import follow_results, stage_is_over, stage_to_seed, undrawn_rounds


class NextDraw(NamedTuple):
    # None if it can be drawn now.
    obstacle: Obstacle | None
    # The index of the stage that it seeds. None if it adds rounds to the present one.
    stage: int | None = None

    @property
    def follows_a_cut(self) -> bool:
        """It decides who goes through, which the desk must see and confirm."""
        return bool(self.stage)


def next_draw(record: Record, game: GameRecord) -> NextDraw:
    stage = stage_to_seed(game)
    if stage is None or undrawn_rounds(game):
        return NextDraw(obstacle_to_draw(record, game))
    return NextDraw(obstacle_to_seeding(record, game), stage)


def obstacle_to_draw(record: Record, game: GameRecord) -> Obstacle | None:
    """What stands in the way of the present stage's next round."""
    if game.ended and not game.stage.is_seeded:
        return Obstacle.ENDED
    format_ = format_of(game.stage.rules)
    if format_.undrawn_rounds(game) <= 0:
        return Obstacle.ALL_DRAWN
    if format_.waits_for_results and any(game.open_matches()):
        return Obstacle.RESULTS_MISSING
    field = len(record.in_play(game))
    if field < format_.least_players:
        return Obstacle.TOO_FEW
    return Obstacle.TOO_MANY if field > format_.most_players else None


def obstacle_to_seeding(record: Record, game: GameRecord) -> Obstacle | None:
    """What stands in the way of seeding the next stage. ALL_DRAWN if none is left."""
    if stage_to_seed(game) is None:
        return Obstacle.ENDED if game.cancelled else Obstacle.ALL_DRAWN
    # Only a first stage can have too few. A later one may have one player or none, or the game could never finish.
    if stage_to_seed(game) == 0:
        return Obstacle.TOO_FEW if len(record.in_play(game)) < format_of(game.stage.rules).least_players else None
    if not stage_is_over(game):
        return Obstacle.ROUNDS_LEFT if undrawn_rounds(game) else Obstacle.RESULTS_MISSING
    return Obstacle.THROW_NEEDED if cut(record, game).tied else None


def with_next_round(record: Record, position: int, sitting_out: SittingOut | None = None) -> Record:
    """Adds the next round, or all of them in a format that draws them at once."""
    stage = record.games[position].stage
    return with_rounds(
        record, position, stage.rounds + format_of(stage.rules).draw(record, position, sitting_out or {})
    )


def with_draw(record: Record, position: int, draw: NextDraw) -> Record:
    if draw.stage is None:
        return with_next_round(record, position)
    seeded = record.games[position].with_stage(draw.stage, seeds=seeds(record, position))
    return with_results_followed(with_game(record, position, stages=seeded.stages), position)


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
        if len(record.in_play(game)) > format_.most_players:
            return Obstacle.TOO_MANY
        followed = _amended(record, position, format_.follow_field(record, position, ()))
    else:
        followed = with_results_followed(record, position)
    if followed != record:
        return followed
    return Obstacle.RESULTS_MISSING if format_.is_bracket and any(game.open_matches()) else draw.obstacle


def _amended(record: Record, position: int, amendments: list[Amendment]) -> Record:
    """A leaver forfeits the matches that they add."""
    game = record.games[position]
    rounds, in_play = game.stage.rounds, set(record.in_play(game))
    for amendment in amendments:
        added = tuple(as_forfeit(match, in_play) or match for match in amendment.added)
        rounds = amendment._replace(added=added).applied_to(rounds)
    return with_rounds(record, position, rounds)


def repeats(game: GameRecord) -> set[tuple[int, Pair]]:
    """Each rematch and second bye, as its round's number and the pair; a bye is a pair with BYE.

    People meet again at tables as a matter of course, so those are not listed.
    """
    met: set[Pair] = set()
    found: set[tuple[int, Pair]] = set()
    for number, round_ in enumerate(game.scored_rounds, 1):
        pairs = [] if round_.matches and round_.matches[0].is_table else duels.pairs_of(round_)
        found.update((number, pair) for pair in met.intersection(pairs))
        met.update(pairs)
    return found


def unwanted_repeats(record: Record, game: GameRecord) -> set[tuple[int, Pair]]:
    """The repeats worth a label: where everyone meets everyone twice, none is."""
    return set() if format_of(record.rules_of(game)).fixed_opponents else repeats(game)
