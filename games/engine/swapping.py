"""Who can change places in a drawn round, and what would come of it. A bye is a match against BYE."""

from games.engine.facts import GameRecord, Record, Round
from games.engine.formats import format_of
from games.engine.formats.duels import pairs_of
from games.engine.groups import group_of, groups_of
from games.engine.pairing import BYE


def opponents(round_: Round) -> dict[int, int]:
    """For those in the round's open matches, and its bye holders."""
    found = {a: b for match in round_.matches if match.is_open for a, b in (match.pair, match.pair[::-1])}
    return found | dict.fromkeys(round_.byes, BYE)


def swappable(record: Record, game: GameRecord, number: int) -> set[int]:
    """Nobody in finals or where everyone meets everyone. For tables, see `reseat` in the services."""
    if number > len(game.scored_rounds) or (game.in_stages and number <= game.rounds_before):
        return set()
    if not format_of(game.stage_of(number).rules).chooses_pairs:
        return set()
    return opponents(game.scored_rounds[number - 1]).keys() & record.in_play(game)


def swap_options(record: Record, game: GameRecord, number: int, player: int) -> dict[int, list[tuple[int, int, bool]]]:
    """Whom in their group the player could change places with: the two pairs that it makes, and if each has met."""
    facing = opponents(game.scored_rounds[number - 1])
    others = [round_ for at, round_ in enumerate(game.stage.rounds, game.rounds_before + 1) if at != number]
    group = group_of(groups_of(game, game.reached))
    met = {frozenset(pair) for other in others for pair in pairs_of(other)}
    return {
        other: [(*pair, frozenset(pair) in met) for pair in ((player, facing[other]), (other, facing[player]))]
        for other in swappable(record, game, number) - {player, facing[player]}
        if group.get(other) == group.get(player)
    }
