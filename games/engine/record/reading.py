"""Reads an event record from a file's bytes."""

import json
from typing import Any, TypeVar, get_args

import msgspec

from games.engine.facts import FORMAT, FORMAT_OF_STAGES, NEWEST_FORMAT, How, Record, ThrowHow, fits_format_1
from games.engine.record import file
from games.engine.record.checking import RecordError, check_record
from tournament.limits import MAX_CATEGORIES, MAX_FILE_BYTES, MAX_GAMES, MAX_PEOPLE, MAX_ROUNDS, MEGABYTE
from tournament.rules import RULE_NAMES, SETTINGS, STAGE_ONLY_NAMES, Pairing

T = TypeVar("T")

# More objects than the fullest event holds. Counting them first keeps a file of empty braces out of memory.
MAX_OBJECTS = MAX_GAMES * MAX_ROUNDS * MAX_PEOPLE // 2 + 3 * MAX_PEOPLE
LIMITS = f"the limits are {MAX_PEOPLE} people, {MAX_GAMES} games and {MAX_ROUNDS} rounds"


class _Header(msgspec.Struct):
    format: int
    rules: Any = None


def read_record(data: bytes) -> Record:
    if len(data) > MAX_FILE_BYTES:
        raise RecordError(f"the file is larger than the limit of {MAX_FILE_BYTES // MEGABYTE} MB")
    if data.count(b"{") > MAX_OBJECTS:
        raise RecordError(f"the record is too large: {LIMITS}")
    text = _text(data)
    header = _decode(text, _Header)
    version = header.format
    if version > NEWEST_FORMAT:
        newest = f"this version of turniej reads ({NEWEST_FORMAT})"
        raise RecordError(f"format: {version} is newer than {newest}; upgrade turniej")
    if version < 1:
        raise RecordError(f"format: there is no format {version}")
    written = _decode(text, file.Record if version >= FORMAT_OF_STAGES else file.OlderRecord)
    for place, limit in (("players", MAX_PEOPLE), ("games", MAX_GAMES), ("categories", MAX_CATEGORIES)):
        if (count := len(getattr(written, place))) > limit:
            raise RecordError(f"{place}: there are {count}, and the limit is {limit}")
    if written.rules.members and version < FORMAT_OF_STAGES:
        raise file.needs_format_3("rules.members")
    for name in header.rules or () if version == FORMAT else ():
        if name not in RULE_NAMES or not fits_format_1(name, getattr(written.rules, name)):
            raise RecordError(f'rules.{name}: format 1 cannot hold this; it needs "format": 2')
    for name in STAGE_ONLY_NAMES:
        if name in (header.rules or ()):
            raise RecordError(f"rules.{name}: only a stage can have this setting, in format 3")
    record = written.as_facts()
    for place in record.beyond_format_2() if version < FORMAT_OF_STAGES else ():
        raise file.needs_format_3(place)
    check_record(record)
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
            setting = place.strip("`").rpartition(".")[2]
            values = dict(SETTINGS[setting].choices) if setting in STAGE_ONLY_NAMES else get_args(kind)
            cause += f"; it can be {', '.join(map(str, values))}"
        raise RecordError(f"{place.replace('`', '').replace('$.', '') or 'the record'}: {cause}") from None
    except RecursionError:
        raise RecordError("not an event record: it is nested too deeply") from None
    except msgspec.DecodeError as error:
        _, _, offset = str(error).rpartition("(byte ")
        before = text.encode()[: int(offset[:-1])] if offset[:-1].isdigit() else text.rstrip().encode()
        line = before.count(b"\n") + 1
        raise RecordError(f"line {line}: not valid JSON: {str(error).removeprefix('JSON is malformed: ')}") from None
