"""The time of sign-up, which sets the order for seats, and dates as web forms, spreadsheets and people write them."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta, timezone
from functools import lru_cache

from django.utils.timezone import localtime, make_aware
from django.utils.translation import gettext_lazy as _

from registration.importing.columns.base import Column, PersonCells, Reader
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.listed import ListedPerson, Role
from registration.importing.phrases.names import ROMAN, numeral
from registration.models import Person
from tournament.polish import fold

_ORDERS = {"day-first": _("day/month/year"), "month-first": _("month/day/year")}
EXCEL_EPOCH = datetime.fromisoformat("1899-12-30")
# The zone that a phone's mail program spells out is the event's own.
_LOCAL_ZONE = re.compile(r" \(?(czas srodkowoeuropejski( letni| standardowy)?|central european (\w+ )?time)\)?$")
ZONES = {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "eet": 2, "eest": 3}
CLOCK = re.compile(
    r"(?:,? (?:godz\.? |o |at )?|t)(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"(?: ?(?P<half>[ap])\.?m\.?)?"
    rf" ?(?P<zone>{'|'.join(ZONES)})?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?$"
)
_WITHOUT_YEAR = re.compile(r"(\d\d?\.\d\d|\d\d? [a-z]+)\.?(,? (?:godz\.? |o )?\d\d?[:.]\d\d)?")
# With dots or dashes the day comes first. With slashes it depends on the program's language.
SLASHED = re.compile(r"(\d\d?)/(\d\d?)/\d\d")


class Time(Column):
    role = Role.TIME
    headings = (
        (role, r"(sygnatura czasowa|znacznik czasu|time ?stamp|(godzina|czas) ukonczenia|completion time|submitted)"),
        (role, r"(data|czas|date|time|kiedy)\b", r"(zglosz|zapis|rejestr|wplyn|wplyw|wysla|sign|regist|submi)"),
        (role, r"^(data|date|data i (godzina|czas)|date (and )?time|signed up( at| on)?|created( at)?|received)$"),
        (role, r"^(godzina rozpoczecia|start time|zgloszono|wyslano|wyslane|sent)$"),
        (Role.HOUR, r"^(godzina|godz|czas|time|hour)( zgloszenia| zapisu)?$"),
    )

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        reader, filled = cells.reader, cells.filled(Role.TIME)
        if not filled:
            listed.remarks += [Finding(Cause.NO_TIME)] if reader.columns(Role.TIME) else []
            return
        column, text = filled[0].column, filled[0].text
        month_first, *other_order = reader.once(date_orders, reader, column)
        if other_order and (slashed := SLASHED.match(text)) and int(slashed[1]) != int(slashed[2]):
            if not (order := reader.ask(Topic.DATE_ORDER, column, text, _ORDERS, (listed.remarks, Cause.DATE_ORDER))):
                return
            month_first = order == "month-first"
        if ":" not in text:
            text = " ".join([text, *(hour.text for hour in cells.filled(Role.HOUR))])
        listed.signed_up_at = time_of_signup(text, month_first, reader.facts.day)
        listed.remarks += [] if listed.signed_up_at else [Finding(Cause.BAD_TIME, text)]

    def export(self, person: Person, listed: ListedPerson) -> list[str]:
        return [localtime(person.player.signed_up_at).strftime("%Y-%m-%d %H:%M:%S")]


def place_unread_times(people: Sequence[ListedPerson]) -> None:
    """Gives a row whose time cannot be read its neighbour's, so that it does not go to the back of the queue."""
    neighbour = next((listed.signed_up_at for listed in people if listed.signed_up_at), None)
    for listed in people:
        if any(remark.cause in (Cause.BAD_TIME, Cause.DATE_ORDER) for remark in listed.remarks):
            listed.signed_up_at = neighbour
        neighbour = listed.signed_up_at or neighbour


def date_orders(reader: Reader, column: int) -> tuple[bool, ...]:
    """Whether a column's dates start with the month, told by a number above 12. Both answers if unclear."""
    pairs = [(int(match[1]), int(match[2])) for row in reader.body if (match := SLASHED.match(row.cell(column)))]
    day_first, month_first = any(first > 12 for first, _ in pairs), any(second > 12 for _, second in pairs)
    return (False, True) if day_first == month_first else (month_first,)


def read_moment(cell: str, month_first: bool, today: date) -> datetime | None:
    """The date and time in a cell, or None. It has a time zone only if the cell names one."""
    text = _LOCAL_ZONE.sub("", fold(cell))
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return EXCEL_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    clock = CLOCK.search(text)
    try:
        day = _read_day(CLOCK.sub("", text), month_first, today)
        return datetime.combine(day, _read_clock(clock.groupdict("")) if clock else time())
    except (ValueError, OverflowError):
        return None


def time_of_signup(cell: str, month_first: bool, today: date) -> datetime | None:
    """As `read_moment`, but "2.12" or "3 grudnia" is taken to be in the ten months before `today`, or soon after."""
    if short := _WITHOUT_YEAR.fullmatch(_without_weekday(fold(cell))):
        texts = (f"{short[1]} {year}{short[2] or ''}" for year in range(today.year - 1, today.year + 2))
        moments = (read_moment(text, False, today) for text in texts)
        moment = next((one for one in moments if one and (today - one.date()).days <= 300), None)
    else:
        moment = read_moment(cell, month_first, today)
    # Outside this century it is some other number read as a date.
    return (moment if moment.tzinfo else make_aware(moment)) if moment and 2000 <= moment.year < 2100 else None


def _read_day(text: str, month_first: bool, today: date) -> date:
    text = _without_weekday(re.sub(r" ?(?<![a-z])(r|roku)\.?$|(?<=\d)(st|nd|rd|th)\b", "", text))
    if re.search(r"[^a-z\d ,./-]", text):
        raise ValueError(text)
    first, second, third = re.findall(r"\d+|[a-z]+", text)
    # "10 i 8" is two children, not the tenth of January.
    if len(third) < 4 and (second == "i" or (len(third) < 2 and len(first) < 4)):
        raise ValueError(text)
    if len(first) == 4 and first.isdigit():
        return date(int(first), _month(second), int(third))
    month, day = (first, second) if first.isalpha() or (month_first and SLASHED.match(text)) else (second, first)
    return date(full_year(int(third), today), _month(month), int(day))


def _month(text: str) -> int:
    named = _date_in_words(f"15 {text} 2000") if text.isalpha() and text not in ROMAN else None
    return named.month if named else numeral(text)


def _without_weekday(text: str) -> str:
    # To the library "nie" is short for Sunday.
    word = re.match(r"(?!nie\b)([a-z]{2,12})\b[., ]*", text)
    is_weekday = word and _date_in_words(f"{word[1]} 15.01.2000") and not _date_in_words(f"15 {word[1]} 2000")
    return text[word.end() :] if word and is_weekday else text


@lru_cache(maxsize=1024)
def _date_in_words(text: str) -> datetime | None:
    """A call takes a millisecond, so callers put their word in a fixed date, and a long list needs only a few calls."""
    import dateparser  # type: ignore[import-untyped]

    settings = {"DATE_ORDER": "DMY", "STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    found: datetime | None = dateparser.parse(text, languages=["pl", "en"], settings=settings)
    return found


def full_year(year: int, today: date) -> int:
    return year if year > 99 else today.year - (today.year - year) % 100


def _read_clock(clock: dict[str, str]) -> time:
    hour = int(clock["hour"]) % 12 + 12 * (clock["half"] == "p") if clock["half"] else int(clock["hour"])
    shift = timedelta(hours=int(clock["hours"] or 0), minutes=int(clock["minutes"] or 0))
    offset = timedelta(hours=ZONES.get(clock["zone"], 0)) + (-shift if clock["sign"] == "-" else shift)
    zone = timezone(offset) if clock["zone"] or clock["sign"] else None
    return time(hour, int(clock["minute"]), int(clock["second"] or 0), tzinfo=zone)
