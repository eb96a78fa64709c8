"""Dates and times as web forms, spreadsheets and people write them."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta, timezone, tzinfo
from functools import lru_cache

from tournament.polish import fold

EXCEL_EPOCH = datetime.fromisoformat("1899-12-30")
ROMAN_MONTHS = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]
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


def month_comes_first(cells: Iterable[str]) -> bool | None:
    """Whether a column's dates start with the month, told by a number above 12. None if unclear."""
    pairs = [(int(match[1]), int(match[2])) for cell in cells if (match := SLASHED.match(cell))]
    day_first, month_first = any(first > 12 for first, _ in pairs), any(second > 12 for _, second in pairs)
    return None if day_first == month_first else month_first


def depends_on_order(cell: str) -> bool:
    match = SLASHED.match(cell)
    return match is not None and int(match[1]) != int(match[2])


def read_moment(cell: str, *, month_first: bool, today: date) -> datetime | None:
    """The date and time in a cell, or None. It has a time zone only if the cell names one."""
    text = _LOCAL_ZONE.sub("", fold(cell))
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return EXCEL_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    clock = CLOCK.search(text)
    try:
        day = _read_day(text[: clock.start()] if clock else text, month_first, today)
        return _at(day, clock.groupdict("")) if clock else datetime.combine(day, datetime.min.time())
    except (ValueError, OverflowError):
        return None


def time_of_signup(cell: str, month_first: bool, today: date, zone: tzinfo) -> datetime | None:
    """As `read_moment`, but "2.12" or "3 grudnia" is taken to be in the ten months before `today`, or soon after."""
    if short := _WITHOUT_YEAR.fullmatch(_without_weekday(fold(cell))):
        texts = (f"{short[1]} {year}{short[2] or ''}" for year in range(today.year - 1, today.year + 2))
        moments = (read_moment(text, month_first=False, today=today) for text in texts)
        moment = next((one for one in moments if one and (today - one.date()).days <= 300), None)
    else:
        moment = read_moment(cell, month_first=month_first, today=today)
    # Outside this century it is some other number read as a date.
    return moment.replace(tzinfo=moment.tzinfo or zone) if moment and 2000 <= moment.year < 2100 else None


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
    if text in ROMAN_MONTHS:
        return ROMAN_MONTHS.index(text) + 1
    named = _date_in_words(f"15 {text} 2000") if text.isalpha() else None
    return named.month if named else int(text)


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


def _at(day: date, clock: dict[str, str]) -> datetime:
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + 12 * (clock["half"] == "p")
    zone = None
    if clock["zone"] or clock["sign"]:
        shift = timedelta(hours=int(clock["hours"] or 0), minutes=int(clock["minutes"] or 0))
        zone = timezone(timedelta(hours=ZONES.get(clock["zone"], 0)) + (-shift if clock["sign"] == "-" else shift))
    return datetime(day.year, day.month, day.day, hour, int(clock["minute"]), int(clock["second"] or 0), tzinfo=zone)
