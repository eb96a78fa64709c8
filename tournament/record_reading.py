"""Reads an event record, and refuses one that contradicts itself."""

import json
from collections import Counter
from collections.abc import Collection, Iterable
from typing import TypeVar, get_args

import msgspec

from tournament.limits import MAX_FILE_BYTES, MAX_GAMES, MAX_PEOPLE, MAX_POINTS, MAX_ROUNDS, MEGABYTE
from tournament.record import FORMAT, GameRecord, How, Match, Record, Round, Throw, ThrowHow
from tournament.rules import Pairing

T = TypeVar("T")

# More objects than the fullest event holds. Counting them first keeps a file of empty braces out of memory.
MAX_OBJECTS = MAX_GAMES * MAX_ROUNDS * MAX_PEOPLE // 2 + 2 * MAX_PEOPLE
LIMITS = f"the limits are {MAX_PEOPLE} people, {MAX_GAMES} games and {MAX_ROUNDS} rounds"


class RecordError(ValueError):
    """The message names the place and the cause."""


class _Header(msgspec.Struct):
    format: int


def read_record(data: bytes) -> Record:
    if len(data) > MAX_FILE_BYTES:
        raise RecordError(f"the file is larger than the limit of {MAX_FILE_BYTES // MEGABYTE} MB")
    if data.count(b"{") > MAX_OBJECTS:
        raise RecordError(f"the record is too large: {LIMITS}")
    text = _text(data)
    version = _decode(text, _Header).format
    if version > FORMAT:
        raise RecordError(f"format: {version} is newer than this version of turniej reads ({FORMAT}); upgrade turniej")
    if version < 1:
        raise RecordError(f"format: there is no format {version}")
    record = _decode(text, Record)
    _check_record(record)
    return record


def _text(data: bytes) -> str:
    try:
        # Windows PowerShell writes redirected output as UTF-16, and Notepad may add a byte order mark.
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise RecordError(f"line {line}: the text is not UTF-8; save the file with that encoding") from None


def _decode(text: str, shape: type[T]) -> T:
    if not text.strip():
        raise RecordError("the file is empty")
    try:
        return msgspec.json.decode(text, type=shape)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at ")
        if cause.startswith("Invalid enum"):
            kind = Pairing if "pairing" in place else ThrowHow if "throws" in place else How
            cause += f"; it can be {', '.join(get_args(kind))}"
        raise RecordError(f"{place.replace('`', '').replace('$.', '') or 'the record'}: {cause}") from None
    except RecursionError:
        raise RecordError("not an event record: it is nested too deeply") from None
    except msgspec.DecodeError as error:
        _, _, offset = str(error).rpartition("(byte ")
        before = text.encode()[: int(offset[:-1])] if offset[:-1].isdigit() else text.rstrip().encode()
        line = before.count(b"\n") + 1
        raise RecordError(f"line {line}: not valid JSON: {str(error).removeprefix('JSON is malformed: ')}") from None


def _check_record(record: Record) -> None:
    for place, count, limit in (("players", len(record.players), MAX_PEOPLE), ("games", len(record.games), MAX_GAMES)):
        if count > limit:
            raise RecordError(f"{place}: there are {count}, and the limit is {limit}")
    _check_text("event", record.event, required=True)
    _check_text("seed", record.lot_seed)
    for player in record.players:
        _check_text(f"player {player.number}", player.first_name + player.last_name)
    numbers = [player.number for player in record.players]
    _check_once("players", "number", numbers)
    _check_once("games", "the name", [repr(game.name) for game in record.games])
    for index, game in enumerate(record.games):
        _check_text(f"games[{index}].name", game.name, required=True)
        _check_game(game, set(numbers), record.rules.rounds)
    _check_throws("general classification", record.throws, set(numbers), "the event")


def _check_game(game: GameRecord, registered: set[int], most_rounds: int) -> None:
    place = f"game {game.name!r}"
    _check_known(place, game.players, registered, "the event")
    _check_once(place, "player", game.players)
    seated = set(game.players)
    _check_known(f"{place}, withdrawn", game.withdrawn, seated, "this game")
    if len(game.rounds) > most_rounds:
        raise RecordError(f"{place}: it has {len(game.rounds)} rounds, and rules.rounds allows {most_rounds}")
    for number, round_ in enumerate(game.rounds, 1):
        _check_round(f"{place}, round {number}", round_, seated)
    _check_throws(place, game.throws, seated, "this game")


def _check_round(place: str, round_: Round, seated: set[int]) -> None:
    players = round_.players
    _check_known(place, players, seated, "this game")
    _check_once(place, "player", players)
    for number, match in enumerate(round_.matches, 1):
        if fault := _result_fault(match):
            raise RecordError(f"{place}, match {number}: {fault}")


def _result_fault(match: Match) -> str | None:
    if match.winner is None:
        return None if match.how in (None, "both_absent") else f"how is {match.how!r}, but there is no winner"
    if match.winner not in match.pair:
        return f"the winner, {match.winner}, was not in the match of {match.a} and {match.b}"
    return "both were absent, so there can be no winner" if match.how == "both_absent" else None


def _check_throws(where: str, throws: Iterable[Throw], known: set[int], whole: str) -> None:
    for number, throw in enumerate(throws, 1):
        place = f"{where}, throw {number}"
        _check_known(place, throw.scores, known, whole)
        for player, score in throw.scores.items():
            if throw.how == "dice" and not 1 <= score <= 6:
                raise RecordError(f"{place}: player {player} has {score}, and a die shows 1 to 6")
            if not 0 <= score <= MAX_POINTS:
                raise RecordError(f"{place}: player {player} has {score} wins; 0 to {MAX_POINTS} are possible")


def _check_known(place: str, numbers: Iterable[int], known: set[int], whole: str) -> None:
    for number in numbers:
        if number not in known:
            raise RecordError(f"{place}: unknown player {number}, who is not among the players of {whole}")


def _check_once(place: str, what: str, values: Collection[object]) -> None:
    if len(set(values)) < len(values):
        raise RecordError(f"{place}: {what} {Counter(values).most_common(1)[0][0]} appears twice")


def _check_text(place: str, text: str, *, required: bool = False) -> None:
    if required and not text.strip():
        raise RecordError(f"{place}: the name is empty")
    if "\0" in text:
        raise RecordError(f"{place}: the text holds a NUL character")
