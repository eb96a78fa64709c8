"""Dates, times and ages as web forms, spreadsheets and people write them."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta, timezone

from registration.importing.headings import ADULT, MINOR
from registration.importing.sheets import plain_words
from tournament.polish import fold

ADULT_AGE = 18  # §4.4
EXCEL_EPOCH = datetime.fromisoformat("1899-12-30")
MONTHS = [
    *("sty|jan|i$", "lut|feb|ii$", "mar|iii$", "kwi|apr|iv$", "maj|may|v$", "cze|jun|vi$"),
    *("lip|jul|vii$", "sie|aug|viii$", "wrz|sep|ix$", "paz|oct|x$", "lis|nov|xi$", "gru|dec|xii$"),
]
ZONES = {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "eet": 2, "eest": 3}
CLOCK = re.compile(
    r"(?:,? (?:godz\.? |o |at )?|t)(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"(?: ?(?P<half>[ap])\.?m\.?)?"
    rf" ?(?P<zone>{'|'.join(ZONES)})?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?$"
)
# With dots or dashes the day comes first. With slashes it depends on the program's language.
SLASHED = re.compile(r"(\d\d?)/(\d\d?)/\d\d")


def month_comes_first(cells: Iterable[str]) -> bool | None:
    """Told by a number above 12 anywhere in the column. None when the dates can be read both ways, or disagree."""
    pairs = [(int(match[1]), int(match[2])) for cell in cells if (match := SLASHED.match(cell))]
    day_first, month_first = any(first > 12 for first, _ in pairs), any(second > 12 for _, second in pairs)
    return None if day_first == month_first else month_first


def depends_on_order(cell: str) -> bool:
    match = SLASHED.match(cell)
    return match is not None and int(match[1]) != int(match[2])


def read_moment(cell: str, *, month_first: bool, today: date) -> datetime | None:
    """It has a time zone only if the cell names one."""
    text = fold(cell)
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return EXCEL_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    clock = CLOCK.search(text)
    try:
        day = _read_day(text[: clock.start()] if clock else text, month_first, today)
        return _at(day, clock.groupdict("")) if clock else datetime.combine(day, datetime.min.time())
    except (ValueError, OverflowError):
        return None


def _read_day(text: str, month_first: bool, today: date) -> date:
    parts = re.findall(r"\d+|[a-z]+", re.sub(r" ?(r|roku)\.?$|(?<=\d)(st|nd|rd|th)\b", "", text))
    # A fourth part in front is the day of the week.
    first, second, third = parts[1:] if len(parts) == 4 and parts[0].isalpha() else parts
    if len(first) == 4 and first.isdigit():
        return date(int(first), _month(second), int(third))
    month, day = (first, second) if first.isalpha() or (month_first and SLASHED.match(text)) else (second, first)
    return date(_full_year(int(third), today), _month(month), int(day))


def _month(text: str) -> int:
    return next((number for number, pattern in enumerate(MONTHS, 1) if re.match(pattern, text)), 0) or int(text)


def _full_year(year: int, today: date) -> int:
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


def minor_by_words(cell: str) -> bool | None:
    """For a cell that says it outright, as "pełnoletnia" does under any heading."""
    words = plain_words(cell)
    if re.search(rf"(?<!\S)({MINOR}|nie jest\w* (\w+ )?(pelno|dorosl)|^(dziecko|child)$)", words):
        return True
    return False if re.search(rf"(?<!\S){ADULT}", words) and not re.search(r"\b(not|nie mam)\b", words) else None


def minor_by_age(cell: str, today: date) -> bool | None:
    match = re.fullmatch(r"(\d{1,3})(?:[.,]\d+)?(?: ?[-–] ?(\d\d))? ?(?:lata?|l|years?(?: old)?|\+)?\.?", fold(cell))
    if not match:
        return minor_by_birth(cell, today)
    least, most = int(match[1]), 120 if "+" in cell else int(match[2] or match[1])
    return True if least > 0 and most < ADULT_AGE else False if ADULT_AGE <= least <= 120 else None


def minor_by_birth(cell: str, today: date, *, month_first: bool | None = None) -> bool | None:
    """None also where it depends on what the cell leaves open: the birthday, or which number is the month."""
    if match := re.fullmatch(r"(\d{4}|\d\d)(?:[.,]0+)? ?(?:r|rok)?\.?", fold(cell)):
        year = max(1, _full_year(int(match[1]), today))
        days = [date(year, 1, 1), date(year, 12, 31)]
    else:
        orders = (False, True) if month_first is None else (month_first,)
        days = [found.date() for order in orders if (found := read_moment(cell, month_first=order, today=today))]
    ages = [today.year - day.year - ((today.month, today.day) < (day.month, day.day)) for day in days]
    verdicts = {age < ADULT_AGE if 0 <= age <= 120 else None for age in ages}
    return verdicts.pop() if len(verdicts) == 1 else None
