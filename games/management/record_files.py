from django.core.management import CommandError

from games.engine.facts import Record
from games.engine.record.checking import RecordError
from games.engine.record.reading import read_record
from tournament.management.base import read_file


def read_record_file(name: str) -> Record:
    try:
        return read_record(read_file(name))
    except RecordError as error:
        raise CommandError(f"{name}: {error}") from None
