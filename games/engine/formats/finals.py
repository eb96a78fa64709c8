"""Finals: who goes through from the rounds, and the matches as their players become known."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from games.engine.formats import format_of, has_finals, rounds_are_over
from games.engine.formats.base import Amendment, Obstacle, with_game
from games.engine.formats.bracket import course
from games.engine.formats.duels import sides_in
from games.engine.lots import shuffled
from games.engine.ranking.levels import Level, after_throws
from games.engine.ranking.order import rounds_order, tie_break_values
from games.engine.ranking.tie_breaks.results import Results
from games.engine.record.facts import Finals, GameRecord, Match, Record
from tournament.rules import Rules


class Cut(NamedTuple):
    # Those who go through for certain, in groups of equals, the best first.
    through: list[list[int]]
    # The tie across the cut, leavers included, which must throw first.
    tied: list[int]
    # How many of that tie go through.
    vacancies: int


def _finalists(in_play: int, rules: Rules) -> int:
    """The most that go through, of so many in play."""
    if format_of(rules).finals_only:
        return in_play
    return rules.table_size if rules.at_tables and in_play < rules.finalists else rules.finalists


def cut_of(levels: list[Level], in_play: Collection[int], rules: Rules) -> Cut:
    """Who goes through to the finals. `levels` is the game's order after its throws."""
    vacancies = _finalists(len(in_play), rules)
    through: list[list[int]] = []
    for level in levels:
        present = [player for player in level.players if player in in_play]
        if len(present) > vacancies:
            return Cut(through, level.players if vacancies else [], vacancies)
        through += [present] if present else []
        vacancies -= len(present)
    return Cut(through, [], 0)


def cut(record: Record, game: GameRecord) -> Cut:
    """Who would go through now, in a game whose finals are not drawn yet."""
    rules, in_play = record.rules_of(game), set(record.in_play(game))
    results = Results(game, rules, format_of(rules).fixed_opponents)
    disqualified = {player.number for player in record.players if player.disqualified}
    placed = in_play.union(player for player, own in results.tallies.items() if own.has_played) - disqualified
    return cut_of(after_throws(rounds_order(results, placed, tie_break_values(results)), game.throws), in_play, rules)


def obstacle_to_finals(record: Record, game: GameRecord) -> Obstacle | None:
    """What stands in the way of seeding the finals. ALL_DRAWN if they are seeded, or the game has none."""
    rules = record.rules_of(game)
    if game.cancelled:
        return Obstacle.ENDED
    if game.finals or not has_finals(rules):
        return Obstacle.ALL_DRAWN
    if not rounds_are_over(game, rules):
        return Obstacle.ROUNDS_LEFT if game.undrawn_rounds(rules) else Obstacle.RESULTS_MISSING
    # After rounds, finals of one or of nobody are allowed: otherwise the game could never finish.
    if not game.rounds and len(record.in_play(game)) < 2:
        return Obstacle.TOO_FEW
    return Obstacle.THROW_NEEDED if cut(record, game).tied else None


def seeds(record: Record, position: int) -> tuple[int, ...]:
    """The finalists, the best first, and by lot among equals."""
    groups = enumerate(cut(record, record.games[position]).through)
    return tuple(p for index, group in groups for p in shuffled(group, f"{record.lot_seed}/{position}/seeds/{index}"))


def undrawn_finals(record: Record, game: GameRecord) -> int:
    """How many matches of the finals are still to be drawn."""
    rules, in_play = record.rules_of(game), record.in_play(game)
    if game.cancelled or not has_finals(rules):
        return 0
    finals = game.finals or Finals(tuple(in_play[: _finalists(len(in_play), rules)]))
    return sum(not slot.order and (slot.undrawn or not slot.match) for slot in course(finals, rules).slots)


def amendments(game: GameRecord, rules: Rules) -> list[Amendment]:
    """Brings the finals' rounds into line with their results: matches now known come, and unfounded ones go."""
    if (finals := game.finals) is None:
        return []
    slots = [slot for slot in course(finals, rules).slots if slot.match]
    found = []
    for number in range(1, max([len(finals.rounds), *(slot.round for slot in slots)]) + 1):
        due = [(slot.match, slot.undrawn) for slot in slots if slot.round == number and slot.match]
        kept, added = (tuple(match for match, undrawn in due if undrawn == new) for new in (False, True))
        if added and rules.sides and not rules.at_tables:
            sides = sides_in(game.rounds + finals.rounds[: number - 1])
            added = tuple(_with_starter_first(match, sides) for match in added)
        if added or (number <= len(finals.rounds) and len(kept) < len(finals.rounds[number - 1].matches)):
            found.append(Amendment(number, kept, added))
    return found


def _with_starter_first(match: Match, sides: Mapping[int, list[bool]]) -> Match:
    """Whoever has started less often starts, then whoever did not last time, then the better seed, who comes first."""
    order = sorted(match.players, key=lambda player: (sum(sides.get(player, [])), any(sides.get(player, [])[-1:])))
    return replace(match, players=tuple(order))


def as_forfeit(match: Match, in_play: Collection[int]) -> Match | None:
    """The result of an open match that too few are left to play, or None while it can go ahead."""
    left = [player for player in match.players if player in in_play]
    if len(left) > 1:
        return None
    if match.is_table:
        return replace(match, places=dict.fromkeys(left, 1))
    return replace(match, winner=left[0], how="walkover") if left else replace(match, how="both_absent")


def with_finals(record: Record, position: int) -> Record:
    """Seeds the finals if they are not seeded yet, and adds the matches now known. A leaver forfeits theirs."""
    game = record.games[position]
    finals, in_play = game.finals or Finals(seeds(record, position)), set(record.in_play(game))
    while due := amendments(replace(game, finals=finals), record.rules_of(game)):
        for amendment in due:
            added = tuple(as_forfeit(match, in_play) or match for match in amendment.added)
            finals = replace(finals, rounds=amendment._replace(added=added).applied_to(finals.rounds))
    return with_game(record, position, finals=finals)
