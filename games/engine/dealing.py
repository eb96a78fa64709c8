"""Puts those who enter a stage into its bracket or its groups."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from games.engine.cut import cut
from games.engine.facts import Record, Stage
from games.engine.formats.base import teams_kept_apart
from games.engine.formats.bracket import snake
from games.engine.groups import Groups, group_of, groups_of
from games.engine.lots import shuffled
from games.engine.separating import separated
from games.engine.stages import group_sizes, stage_to_seed
from tournament.rules import Rules


def entered(record: Record, position: int) -> Stage:
    """The game's next stage with its seeds or its groups, and no rounds yet."""
    game = record.games[position]
    index = stage_to_seed(game)
    assert index is not None
    stage, order = game.stages[index], _entering_order(record, position, index)
    if stage.rules.is_bracket:
        return replace(stage, seeds=order)
    seeded = set(() if stage.rules.seeding == "lot" else order if index else game.seeded)
    at = _dealt(order, stage.rules)
    _part_team_mates(at, [p for p in order if p not in seeded], teams_kept_apart(record, stage.rules))
    return replace(stage, groups=_as_groups(at))


def _entering_order(record: Record, position: int, index: int) -> tuple[int, ...]:
    """The seeded or those who go through to that stage, the best first, and by lot among equals."""
    game = record.games[position]
    rules, lot = game.stages[index].rules, f"{record.lot_seed}/{position}/seeds"
    if index:
        levels = cut(record, game).through
    else:
        in_play = set(record.in_play(game))
        levels = [*([player] for player in game.seeded if player in in_play), list(in_play.difference(game.seeded))]
    if game.in_stages:
        lot += f"/stage {index}"
    order = [player for at, level in enumerate(levels) for player in shuffled(level, f"{lot}/{at}")]
    if rules.seeding == "lot":
        return tuple(shuffled(order, lot))
    if rules.is_bracket and game.stage.has_even_groups:
        return separated(order, group_of(groups_of(game, game.reached)), rules, lot)
    return tuple(order)


def _dealt(order: Sequence[int], rules: Rules) -> dict[int, int]:
    """The index of each player's group."""
    sizes = group_sizes(len(order), rules)
    if rules.by_levels:
        return dict(zip(order, (at for at, size in enumerate(sizes) for _ in range(size)), strict=True))
    return {player: snake(rank, len(sizes)) for rank, player in enumerate(order)}


def _as_groups(at: Mapping[int, int]) -> Groups:
    groups: list[list[int]] = [[] for _ in range(max(at.values(), default=0) + 1)]
    for player, group in at.items():
        groups[group].append(player)
    return tuple(map(tuple, groups))


def _part_team_mates(at: dict[int, int], unseeded: list[int], teams: Mapping[int, str]) -> None:
    """Swaps the unseeded between groups for as long as that leaves fewer pairs of team-mates in one."""
    together = Counter((teams[player], group) for player, group in at.items() if player in teams)

    def gain(player: int, to: int) -> int:
        return together[teams[player], at[player]] - 1 - together[teams[player], to] if player in teams else 0

    def move(player: int, to: int) -> None:
        if player in teams:
            together.update({(teams[player], at[player]): -1, (teams[player], to): 1})
        at[player] = to

    groups, swapped = set(at.values()), True
    while swapped:
        swapped = False
        for one in (player for player in unseeded if player in teams and together[teams[player], at[player]] > 1):
            better = {group for group in groups if gain(one, group) > 0}
            for other in unseeded if better else ():
                here, there = at[one], at[other]
                if there in better and teams[one] != teams.get(other) and gain(one, there) + gain(other, here) > 0:
                    move(one, there)
                    move(other, here)
                    swapped = True
                    break


def swapped(stage: Stage, one: int, other: int) -> Stage:
    """The stage with those two in each other's place in its groups or its bracket. Its rounds are to be drawn again."""
    instead = {one: other, other: one}

    def exchanged(players: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(instead.get(player, player) for player in players)

    return replace(
        stage,
        seeds=stage.seeds and exchanged(stage.seeds),
        groups=stage.groups and tuple(map(exchanged, stage.groups)),
        rounds=(),
    )
