"""What a record cannot say of a stage: of who entered it, of its groups, and of rounds that its format rules out."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.engine.facts import GameRecord, Stage
from games.engine.formats import format_of
from games.engine.formats.bracket import Slot
from games.engine.groups import Groups, group_name, group_of


def stage_faults(game: GameRecord, index: int) -> Iterator[str]:
    """Each is worded to follow the stage's name."""
    stage = game.stages[index]
    if game.in_stages:
        yield from _entering_faults(game, index)
    yield from _partial_faults(game, index)
    if not (bracket := format_of(stage.rules).course(stage)):
        yield from _rounds_faults(stage)
        return
    if game.cancelled:
        yield ": a cancelled game has none"
    # A second stage of three may have stopped short for want of players, who have since returned.
    if index == 1 and not format_of(game.stages[index - 1].rules).is_over(replace(game, stages=game.stages[:index])):
        yield ": they are drawn, and the rounds are not over"
    if not index and len(stage.entrants) < 2:
        yield ": a knock_out needs at least two seeds"
    yield from _bracket_faults(stage, bracket.slots)


def _entering_faults(game: GameRecord, index: int) -> Iterator[str]:
    stage = game.stages[index]
    wanted, other = ("seeds", "groups") if stage.rules.is_bracket else ("groups", "seeds")
    for key in (other, "annulled", "adjustments") if stage.rules.is_bracket else (other,):
        if getattr(stage, key) or (key == other and getattr(stage, key) is not None):
            yield f", {key}: a stage of {stage.rules.pairing} has none"
    if not stage.is_drawn:
        if stage.rounds or stage.annulled or stage.throws or (index and stage.adjustments):
            yield f": it has no {wanted}, so it is not drawn, and can have only rules"
        return
    if index:
        before = game.stages[index - 1]
        is_open = any(match.is_open for round_ in before.rounds for match in round_.matches)
        if is_open or not before.is_drawn or not game.stages[0].rounds:
            yield f": it is drawn, and stage {index} is not over"
        for player in sorted(set(stage.entrants).difference(before.entrants)):
            yield f", {wanted}: player {player} was not in stage {index}"
    if stage.groups is not None:
        yield from _groups_faults(stage, stage.groups)


def _groups_faults(stage: Stage, groups: Groups) -> Iterator[str]:
    rules, at = stage.rules, group_of(groups)
    if not 1 <= len(groups) <= rules.groups:
        yield f", groups: there are {len(groups)}, and rules.groups allows 1 to {rules.groups}"
    if len(groups) > 1 and not all(groups):
        yield f", groups: group {group_name(groups.index(()))} is empty"
    if rules.field and len(at) > rules.field:
        yield f", groups: they have {len(at)} players, and rules.field allows {rules.field}"
    if stage.annulled and not rules.annul_leavers:
        yield ", annulled: nobody is annulled without rules.annul_leavers"
    named = {"annulled": stage.annulled, "adjustments": [adjustment.player for adjustment in stage.adjustments]}
    named |= {f"round {n}": [*round_.players, *round_.requested_byes] for n, round_ in enumerate(stage.rounds, 1)}
    for place, players in named.items():
        yield from (f", {place}: player {player} is in none of the groups" for player in players if player not in at)
    for number, round_ in enumerate(stage.rounds, 1):
        for index, match in enumerate(round_.matches, 1):
            if len({at.get(player) for player in match.players}) > 1:
                yield f", round {number}, match {index}: its players are in different groups"
        if len({at.get(player) for player in round_.byes}) < len(round_.byes):
            yield f", round {number}: one group has two byes"


def _partial_faults(game: GameRecord, index: int) -> Iterator[str]:
    stage = game.stages[index]
    format_ = format_of(stage.rules)
    for number in (number for number, round_ in enumerate(stage.rounds, 1) if round_.partial):
        if not (format_.waits_for_results and format_.chooses_pairs):
            yield f", round {number}: only a round of Swiss duels can be partial"
        if number < len(stage.rounds) or index < game.reached or game.ended:
            yield f", round {number}: it is partial, so nothing can be drawn after it, and the game cannot be ended"
        if stage.rounds[number - 1].byes:
            yield f", round {number}: it is partial, and its bye is drawn only with the rest"


def _rounds_faults(stage: Stage) -> Iterator[str]:
    rules, format_ = stage.rules, format_of(stage.rules)
    if format_.has_set_rounds and len(stage.rounds) > rules.rounds:
        yield f": it has {len(stage.rounds)} rounds, and rules.rounds allows {rules.rounds}"
    for number, round_ in enumerate(stage.rounds, 1):
        if round_.byes and not format_.chooses_pairs:
            yield f", round {number}: there is no bye at tables or in all_play_all"
        if round_.requested_byes and format_.fixed_opponents:
            yield f", round {number}: there are no requested byes in all_play_all"
        if any(match.third_place for match in round_.matches):
            yield f", round {number}: only finals have a match for third place"


def _bracket_faults(stage: Stage, slots: list[Slot]) -> Iterator[str]:
    rules, seeds = stage.rules, len(stage.seeds or ())
    if rules.field and seeds > rules.field:
        yield f": there are {seeds} seeds, and rules.{'finalists' if rules.finalists else 'field'} allows {rules.field}"
    if rules.at_tables and rules.table_size < seeds < (rules.field or 0):
        yield f": there are {seeds} seeds; with fewer than {rules.field}, the best {rules.table_size} play"
    founded = {(slot.round, slot.match) for slot in slots if not slot.undrawn}
    for number, round_ in enumerate(stage.rounds, 1):
        if round_.byes or round_.requested_byes:
            yield f", round {number}: finals have no byes, and a free pass is not listed"
        if not round_.matches:
            yield f", round {number}: it has no matches"
        for index, match in enumerate(round_.matches, 1):
            if match.how == "draw":
                yield f", round {number}, match {index}: finals have no draws"
            if (number, match) not in founded:
                players = ", ".join(map(str, match.players))
                yield f", round {number}, match {index}: the seeds and results do not lead to a match of {players}"
