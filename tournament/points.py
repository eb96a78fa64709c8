"""Exact points: a whole number where possible, and a fraction otherwise."""

import re
from fractions import Fraction

Exact = int | Fraction

_TYPED = re.compile(r"(?P<whole>\d{1,6})?\s*(?:(?P<half>½|(?<!\d)1/2|[.,]50*)|[.,]0+)?")


def exact(value: float | Fraction) -> Exact:
    """A setting or a quotient as exact points. Settings are halves, which a float holds exactly."""
    if isinstance(value, int):
        return value
    fraction = Fraction(value)
    return fraction.numerator if fraction.denominator == 1 else fraction


def as_number(value: float | Fraction) -> float:
    """Points for JSON and spreadsheets: whole numbers stay integers, and others are rounded to four decimals."""
    return int(value) if value == int(value) else round(float(value), 4)


def as_text(value: float | Fraction, decimal_mark: str = ".") -> str:
    """Points as people write them: 3, 3½ or 3.33."""
    if isinstance(value, int) and value >= 0:
        return str(value)
    size, sign = abs(Fraction(value)), "−" if value < 0 else ""
    if size.denominator <= 2:
        return sign + (str(int(size)) if size.denominator == 1 else f"{int(size) or ''}½")
    return sign + f"{float(size):.2f}".replace(".", decimal_mark)


def from_text(text: str) -> float | None:
    """Whole or half points as people type them (3, 0,5, 2.5, ½, 1 1/2), or None."""
    found = _TYPED.fullmatch(text.strip())
    if not found or not (found["whole"] or found["half"]):
        return None
    whole = int(found["whole"] or 0)
    return whole + 0.5 if found["half"] else whole
