from collections.abc import Iterator
from typing import Any

from django.core.management import CommandParser

from standings.scoring import Row, Standings, score, standings_document
from tournament.management.base import PlainCommand, read_record_file
from tournament.polish import tidy
from tournament.record import Record, to_json


class Command(PlainCommand):
    help = "Prints the standings of an event record."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("record", help="an event record, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print the standings document")

    def handle(self, *args: Any, **options: Any) -> str:
        record = read_record_file(options["record"])
        standings = score(record)
        return to_json(standings_document(standings)) if options["json"] else "\n".join(_lines(record, standings))


def _lines(record: Record, standings: Standings) -> Iterator[str]:
    names = {p.number: tidy(f"{p.first_name} {p.last_name} ({p.number})") for p in record.players}
    titles = [tidy(game.name) for game in record.games]
    width = max(map(len, names.values()), default=0)

    def line(row: Row, note: str) -> str:
        return f"{row.place or '-':>4}  {names[row.player]:<{width}} {row.points:>4}  {note}".rstrip()

    for title, table in zip(titles, standings.games, strict=True):
        yield f"{title} ({'cancelled' if table.cancelled else 'finished' if table.finished else 'in progress'})"
        yield from (line(row, f"winner, +{row.bonus}" if row.won else "") for row in table.rows.values())
        yield ""
    yield f"General classification ({'final' if standings.final else 'not final'})"
    for row in standings.general.values():
        yield line(row, "dropped: " + ", ".join(titles[index] for index in row.dropped) if row.dropped else "")
    for tie in standings.dice_needed:
        where = "the general classification" if tie.game is None else titles[tie.game]
        yield f"A throw is needed for place {tie.place} in {where}: {', '.join(names[p] for p in tie.players)}"
