from typing import Any

from django.core.management import CommandError, CommandParser

from games.draw import Obstacle, obstacle_to_draw, repeats, with_next_round
from games.pairing import BYE
from tournament.management.base import PlainCommand, read_record_file
from tournament.polish import fold
from tournament.record import GameRecord, Record, to_json


class Command(PlainCommand):
    help = "Prints the record with one more round in every game that is ready for one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("record", help="an event record, or - for standard input")
        parser.add_argument("--game", metavar="NAME", help="draw this game alone, and fail if it is not ready")

    def handle(self, *args: Any, **options: Any) -> str:
        record, name = read_record_file(options["record"]), options["game"]
        for position in range(len(record.games)) if name is None else [_position_of(record, name)]:
            game = record.games[position]
            if obstacle := obstacle_to_draw(record, game):
                message = f"{game.name}: not drawn: {_reason(game, obstacle)}"
                if name is not None:
                    raise CommandError(message)
                self.stderr.write(message)
                continue
            record = with_next_round(record, position)
            for number, (a, b) in sorted(repeats(record.games[position])):
                if number > len(game.rounds):
                    repeat = f"a second bye for {b}" if a == BYE else f"a rematch of {a} and {b}"
                    self.stderr.write(f"{game.name}, round {number}: {repeat}")
        return to_json(record)


def _position_of(record: Record, name: str) -> int:
    names = [game.name for game in record.games]
    if name in names:
        return names.index(name)
    alike = [position for position, other in enumerate(names) if fold(other) == fold(name)]
    if len(alike) != 1:
        raise CommandError(f"the record has no game {name!r} (games: {', '.join(names)})")
    return alike[0]


def _reason(game: GameRecord, obstacle: Obstacle) -> str:
    missing = ", ".join(f"{match.a}-{match.b}" for match in game.open_matches())
    return {
        Obstacle.ENDED: "it was ended",
        Obstacle.ALL_DRAWN: "all its rounds are drawn",
        Obstacle.RESULTS_MISSING: f"it waits for the result of {missing}",
        Obstacle.TOO_FEW: "it has fewer than two players",
    }[obstacle]
