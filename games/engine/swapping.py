"""Who can change places in a drawn round, and what would come of it. A bye is a match against BYE."""

from typing import NamedTuple

from games.engine.facts import GameRecord, Record, Round
from games.engine.formats import format_of
from games.engine.groups import group_of, groups_of
from games.engine.pairing import BYE


class NewPair(NamedTuple):
    a: int
    b: int
    repeat: bool


def opponents(round_: Round) -> dict[int, int]:
    """For those in the round's open matches, and its bye holders."""
    found = {a: b for match in round_.matches if match.is_open for a, b in (match.pair, match.pair[::-1])}
    return found | dict.fromkeys(round_.all_byes, BYE)


def swappable(record: Record, game: GameRecord, number: int) -> set[int]:
    """Nobody in finals or where everyone meets everyone. For tables, see `games.services.tables`."""
    if number > len(game.scored_rounds) or (game.in_stages and number <= game.rounds_before):
        return set()
    if not format_of(game.stage_of(number).rules).chooses_pairs:
        return set()
    return opponents(game.scored_rounds[number - 1]).keys() & record.in_play(game)


def swap_options(record: Record, game: GameRecord, number: int, player: int) -> dict[int, list[NewPair]]:
    """Each one in their group whom the player could change places with, and the two pairs that it would make."""
    facing = opponents(game.scored_rounds[number - 1])
    others = [round_ for at, round_ in enumerate(game.stage.rounds, game.rounds_before + 1) if at != number]
    group = group_of(groups_of(game, game.reached))
    met = {frozenset(match.pair) for other in others for match in other.matches}
    met |= {frozenset((BYE, holder)) for other in others for holder in other.all_byes}
    return {
        other: [NewPair(*pair, frozenset(pair) in met) for pair in ((player, facing[other]), (other, facing[player]))]
        for other in swappable(record, game, number) - {player, facing[player]}
        if group.get(other) == group.get(player)
    }
