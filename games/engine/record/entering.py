"""What a record cannot say of who entered a stage, and in which group."""

from collections.abc import Iterator

from games.engine.facts import GameRecord, Stage
from games.engine.groups import Groups, group_name, group_of


def entering_faults(game: GameRecord, index: int) -> Iterator[str]:
    """For a game in stages. Each is worded to follow the stage's name."""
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
