from statistics import median, quantiles
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _

from games.engine.record.writing import to_json
from games.engine.simulation.estimate import repeat
from games.engine.simulation.evening import each_game_alone, side_by_side
from games.engine.simulation.model_evening import MINUTES, model_evening
from games.engine.simulation.scaling import scale_model
from tournament.limits import MAX_BOARDS, MAX_GAMES, MAX_PEOPLE, MAX_ROUNDS
from tournament.management.base import PlainCommand, number_between
from tournament.rules import RULEBOOK, Rules

MAX_MINUTES = 600


class Command(PlainCommand):
    help = "Forecasts the length of an evening, before any event exists."
    for_organisers = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", metavar="N", required=True, type=number_between(2, MAX_PEOPLE))
        parser.add_argument(
            "--boards",
            metavar="B",
            required=True,
            nargs="+",
            type=number_between(1, MAX_BOARDS),
            help="boards in each game: one number for all, or one for each",
        )
        parser.add_argument("--pairing", choices=["swiss", "lots"], default=RULEBOOK.pairing)
        parser.add_argument(
            "--minutes",
            metavar="M",
            nargs="+",
            default=MINUTES,
            type=number_between(1, MAX_MINUTES),
            help=f"the mean length of a match, one for each game (default: {' '.join(map(str, MINUTES))})",
        )
        parser.add_argument("--rounds", metavar="R", default=RULEBOOK.rounds, type=number_between(1, MAX_ROUNDS))
        parser.add_argument(
            "--minimum-games",
            metavar="G",
            default=RULEBOOK.minimum_games,
            type=number_between(1, MAX_GAMES),
            help="two people in five play every game, and the rest this many (default: %(default)s)",
        )
        parser.add_argument("--json", action="store_true", help="print the two medians as JSON")

    def handle(self, *args: Any, **options: Any) -> str:
        minutes, boards = options["minutes"], options["boards"]
        if len(minutes) > MAX_GAMES:
            raise CommandError(f"--minutes: it gives {len(minutes)} games, and the limit is {MAX_GAMES}")
        if len(boards) not in (1, len(minutes)):
            raise CommandError(f"--boards: give one number, or one for each of the {len(minutes)} games")
        boards = boards * (len(minutes) // len(boards))
        rules = Rules(rounds=options["rounds"], pairing=options["pairing"], minimum_games=options["minimum_games"])

        def trial(seed: int) -> tuple[float, list[float]]:
            scenario = model_evening(seed, players=options["players"], boards=boards, minutes=minutes, rules=rules)
            model = scale_model(scenario)
            return side_by_side(model, seed), each_game_alone(model, seed)

        together, alone = zip(*repeat(trial, times=60, seconds=5), strict=True)
        likely, one_by_one = round(median(together)), round(median(map(sum, alone)))
        if options["json"]:
            return to_json({"minutes": likely, "minutes_one_game_at_a_time": one_by_one})
        deciles = quantiles(together, n=10, method="inclusive")
        by_game = [median(game) for game in zip(*alone, strict=True)]
        slowest = by_game.index(max(by_game))
        return _(
            "Games side by side:  %(likely)s (8 evenings in 10: %(soonest)s to %(latest)s)\n"
            "One game at a time:  %(one_by_one)s\n"
            "The longest game:    number %(game)d, with its %(minutes)d-minute matches, takes %(alone)s by itself\n"
            "Medians of %(trials)d simulated evenings, without breaks."
        ) % {
            "likely": _hours(likely),
            "soonest": _hours(deciles[0]),
            "latest": _hours(deciles[8]),
            "one_by_one": _hours(one_by_one),
            "game": slowest + 1,
            "minutes": minutes[slowest],
            "alone": _hours(by_game[slowest]),
            "trials": len(together),
        }


def _hours(minutes: float) -> str:
    hours, rest = divmod(round(minutes), 60)
    return _("%(hours)s h") % {"hours": hours} + f" {rest:02} min"
