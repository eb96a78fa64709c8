"""Exact points: a whole number where possible, and a fraction otherwise."""

import re
from collections.abc import Iterable
from fractions import Fraction

Exact = int | Fraction

_TYPED = re.compile(r"(?P<whole>\d{1,6})?\s*(?:(?P<half>½|(?<!\d)1/2|[.,]50*)|[.,]0+)?")
# Spaces, or a dash that is no minus sign.
_BETWEEN = re.compile(r"\s+[-–]\s+|(?<=[\d½])[-–](?=[\d½])|\s+")


class AmbiguousCommaError(ValueError):
    """A comma could be a decimal one, or could part two numbers."""


def exact(value: float | Fraction) -> Exact:
    """A setting or a quotient as exact points. Settings are halves, which a float holds exactly."""
    if isinstance(value, int):
        return value
    fraction = Fraction(value)
    return fraction.numerator if fraction.denominator == 1 else fraction


def as_number(value: float | Fraction) -> float:
    """Points for JSON and spreadsheets: whole numbers stay integers, and others are rounded to four decimals."""
    return int(value) if value == int(value) else round(float(value), 4)


def needs_decimals(column: Iterable[float | Fraction]) -> bool:
    """Whether any of the values is finer than a half. Then all are written with decimals: 11.75 and 9.50, not 9½."""
    return any(value * 2 % 1 for value in column)


def as_text(value: float | Fraction, decimal_mark: str = ".", *, decimals: bool = False) -> str:
    """Points as people write them: 3, 3½ or 3.33."""
    if isinstance(value, int) and value >= 0 and not decimals:
        return str(value)
    size, sign = abs(Fraction(value)), "−" if value < 0 else ""
    if size.denominator <= 2 and not decimals:
        return sign + (str(int(size)) if size.denominator == 1 else f"{int(size) or ''}½")
    return sign + f"{float(size):.2f}".replace(".", decimal_mark)


def from_text(text: str) -> float | None:
    """Whole or half points as people type them (3, 0,5, 2.5, ½, 1 1/2), or None."""
    found = _TYPED.fullmatch(text.strip())
    if not found or not (found["whole"] or found["half"]):
        return None
    whole = int(found["whole"] or 0)
    return whole + 0.5 if found["half"] else whole


def list_from_text(text: str) -> list[float] | None:
    """Points for places as people type them ("5; 2,5; 1", "5 3 1", "5, 3, 1", "5-3-1", "5,3,1"), or None.

    Raises AmbiguousCommaError rather than guess what "10,5" or "10, 8,5" means.
    """
    words = _words_of_list(text.strip().rstrip(","))
    points = [value for value in map(from_text, words) if value is not None]
    return points if len(points) == len(words) else None


def _words_of_list(text: str) -> list[str]:
    if ";" in text:
        # Between semicolons every comma is a decimal one, and "1 ½" is one number.
        pieces = [piece.strip() for piece in text.split(";")]
        return [word for piece in pieces for word in (piece.split() if from_text(piece) is None else [piece])]
    words = [word.removesuffix(",") for word in _BETWEEN.split(text) if word not in ("", ",")]
    if not re.search(r"[\d½],[\d½]", text):
        return words
    if len(words) > 1:
        if re.search(r",\s", text):
            raise AmbiguousCommaError
        return words
    # Only commas part the numbers. But "10,5" is also one number, and in "3,1,0,5" the 5 is likelier a half.
    if from_text(words[0]) is not None or re.search(r"(?<!\d)[0-4],5(?!\d)", words[0]):
        raise AmbiguousCommaError
    return words[0].split(",")
