from typing import Any

from django.core.management import CommandError, CommandParser

from games.engine.cut import CutTie, cut
from games.engine.draw import least_players, repeats, stage_to_draw, with_what_comes_next
from games.engine.facts import GameRecord, Record
from games.engine.formats import format_of
from games.engine.formats.base import Obstacle
from games.engine.groups import group_name
from games.engine.pairing import BYE
from games.engine.record.writing import to_json
from games.management.record_files import read_record_file
from tournament.limits import MAX_FILE_BYTES, MEGABYTE
from tournament.management.base import PlainCommand
from tournament.polish import fold


class Command(PlainCommand):
    help = "Prints the record with whatever comes next drawn, in every game that is ready for it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("record", help="an event record, or - for standard input")
        parser.add_argument("--game", metavar="NAME", help="draw this game alone, and fail if it is not ready")

    def handle(self, *args: Any, **options: Any) -> str:
        record, name = read_record_file(options["record"]), options["game"]
        for position in range(len(record.games)) if name is None else [_position_of(record, name)]:
            game, drawn = record.games[position], with_what_comes_next(record, position)
            if isinstance(drawn, Obstacle):
                message = f"{game.name}: not drawn: {_reason(record, game, drawn)}"
                if name is not None:
                    raise CommandError(message)
                self.stderr.write(message)
                continue
            record = drawn
            for number, (a, b) in sorted(repeats(record.games[position])):
                if number > game.rounds_drawn:
                    repeat = f"a second bye for {b}" if a == BYE else f"a rematch of {a} and {b}"
                    self.stderr.write(f"{game.name}, round {number}: {repeat}")
        text = to_json(record)
        if len(text.encode()) >= MAX_FILE_BYTES:
            raise CommandError(f"the drawn record would be larger than the limit of {MAX_FILE_BYTES // MEGABYTE} MB")
        return text


def _position_of(record: Record, name: str) -> int:
    names = [game.name for game in record.games]
    if name in names:
        return names.index(name)
    alike = [position for position, other in enumerate(names) if fold(other) == fold(name)]
    if len(alike) != 1:
        raise CommandError(f"the record has no game {name!r} (games: {', '.join(names)})")
    return alike[0]


def _level(tie: CutTie) -> str:
    where = "across the cut" if tie.group is None else f"in group {group_name(tie.group)}"
    return f"{', '.join(map(str, tie.players))}, who are level {where}"


def _reason(record: Record, game: GameRecord, obstacle: Obstacle) -> str:
    if obstacle == Obstacle.THROW_NEEDED:
        return "a throw must first part " + "; and ".join(map(_level, cut(record, game).ties))
    missing = ", ".join("-".join(map(str, match.players)) for match in game.open_before_the_draw())
    stage = stage_to_draw(record, game)
    least, most = least_players(game), format_of(stage.rules).most_players
    crowded = "a group" if stage.rules.groups > 1 else "it"
    return {
        Obstacle.ENDED: "it was ended",
        Obstacle.ALL_DRAWN: "all its rounds are drawn",
        Obstacle.RESULTS_MISSING: f"it waits for the result of {missing}",
        Obstacle.TOO_FEW: f"it has fewer than {'two' if least == 2 else least} players",
        Obstacle.TOO_MANY: f"{crowded} has more than the {most} players that its pairing allows",
    }[obstacle]
