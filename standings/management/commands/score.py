from collections.abc import Iterator
from typing import Any

from django.core.management import CommandParser

from games.engine.facts import Player, Record
from games.engine.record.writing import to_json
from games.management.record_files import read_record_file
from standings.scoring.document import standings_document
from standings.scoring.rows import Row
from standings.scoring.standings import Standings, score
from tournament.management.base import PlainCommand
from tournament.points import as_text
from tournament.polish import tidy


class Command(PlainCommand):
    help = "Prints the standings of an event record."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("record", help="an event record, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print the standings document")

    def handle(self, *args: Any, **options: Any) -> str:
        record = read_record_file(options["record"])
        standings = score(record)
        return to_json(standings_document(standings)) if options["json"] else "\n".join(_lines(record, standings))


def _name(player: Player) -> str:
    members = " / ".join(f"{one.first_name} {one.last_name}" for one in player.members)
    return player.name or members or f"{player.first_name} {player.last_name}"


def _lines(record: Record, standings: Standings) -> Iterator[str]:
    names = {p.number: tidy(f"{_name(p)} ({p.number})") for p in record.players}
    titles = [tidy(game.name) for game in record.games]
    width = max(map(len, names.values()), default=0)

    def line(row: Row, note: str = "") -> str:
        return f"{row.place or '-':>4}  {names[row.player]:<{width}} {as_text(row.points):>4}  {note}".rstrip()

    def title(game: int | None, category: str | None) -> str:
        main = "the general classification" if game is None else titles[game]
        return main if category is None else f"{tidy(category)}, in {main}"

    for name, table in zip(titles, standings.games, strict=True):
        yield f"{name} ({'cancelled' if table.cancelled else 'finished' if table.finished else 'in progress'})"
        won = f"winner, +{record.rules.winner_bonus}" if standings.has_general else "winner"
        yield from (line(row, won if row.won else "") for row in table.rows.values())
        yield ""
    state = "final" if standings.final else "not final"
    yield f"General classification ({state})" if standings.has_general else f"The results are {state}."
    for row in standings.general.values():
        yield line(row, "dropped: " + ", ".join(titles[index] for index in row.dropped) if row.dropped else "")
    for category in standings.categories:
        if category.rows:
            yield from ("", title(category.game, category.name), *map(line, category.rows.values()))
    if standings.teams:
        yield from ("", "Teams")
        yield from (f"{t.place or '-':>4}  {tidy(t.name):<{width}} {as_text(t.points):>4}" for t in standings.teams)
    for tie in standings.dice_needed:
        players = ", ".join(names[player] for player in tie.players)
        yield f"A throw is needed for place {tie.place} in {title(tie.game, tie.category)}: {players}"
