"""A person's games, from a cell that names them or from a column for each."""

import re

from registration.importing.columns.cells import NO_GAME, Cells, Reader
from registration.importing.entries import Entry
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.phrases.game_names import may_stand_for
from registration.importing.phrases.headings import NAMES, ONE_GAME, Role
from registration.importing.phrases.names import looks_reversed
from registration.importing.phrases.yes_or_no import read_game_mark
from registration.importing.sheets import letter


def read_games(cells: Cells, entry: Entry) -> None:
    reader, games = cells.reader, cells.reader.setting.games
    chosen: set[str] = set()
    if not (reader.layout.needs_games or reader.layout.has_games):
        chosen.update(games.names)
        _check_is_a_person(cells, entry)
    for _, cell in cells.filled(Role.GAMES):
        found, unknown = reader.once(games.find, cell)
        chosen |= found
        for text in list(dict.fromkeys(unknown))[:5]:
            chosen.add(answer := reader.ask(Topic.GAME, None, text, (*games.names, NO_GAME), reader.key(text)))
            if not answer:
                entry.problems.append(Finding(Cause.UNKNOWN_GAME, text))
    for column, cell in cells.filled(Role.SOME_GAME, *(ONE_GAME + name for name in games.names)):
        name, heading = reader.layout.roles[column].removeprefix(ONE_GAME), reader.layout.headings[column]
        mark = reader.once(_game_mark, reader, name, column, cell)
        if mark is None:
            entry.problems.append(Finding(Cause.UNKNOWN_GAME_MARK, cell, letter(column)))
        if mark and reader.layout.roles[column] == Role.SOME_GAME:
            name = reader.once(_game_of_column, reader, column)
            entry.problems += [] if name else [Finding(Cause.MAYBE_A_GAME, heading, letter(column))]
        chosen |= {name} if mark else set()
    entry.games = [name for name in games.names if name in chosen]


def _game_mark(reader: Reader, game: str, column: int, cell: str) -> bool | None:
    key = reader.key(cell)
    if key == reader.key(reader.layout.headings[column]) or reader.setting.games.find(cell) == ({game}, []):
        return True
    mark = None if reader.is_cross_among_ticks(column, cell) else read_game_mark(key)
    return reader.ask_mark(column, cell) if mark is None else mark


def _game_of_column(reader: Reader, column: int) -> str:
    heading = reader.layout.headings[column]
    likeliest_first = sorted(reader.setting.games.names, key=lambda name: not may_stand_for(heading, name))
    return reader.ask(Topic.GAME_COLUMN, column, heading, (*likeliest_first, NO_GAME))


def _check_is_a_person(cells: Cells, entry: Entry) -> None:
    """Holds back a line such as "Klasa 4a" among the names. Without games, nothing else tells it from a person."""
    others = [cell for cell, role in zip(cells.row.cells, cells.reader.layout.roles, strict=False) if role not in NAMES]
    words = entry.name.split()
    is_odd = re.search(r"[\d:]", entry.name) or (
        looks_reversed(entry.name) is None and not all(word.istitle() for word in words)
    )
    if is_odd and not any(others) and not entry.problems and not entry.decision:
        entry.problems.append(Finding(Cause.NOT_A_PERSON, entry.name))
