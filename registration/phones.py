"""Phone numbers, stored in the international form."""

import re
from contextlib import suppress

import phonenumbers

HOME_REGION = "PL"


def normalise_phone(text: str) -> str | None:
    """The number as +48500000001, "" for a blank, or None when the text is not a phone number."""
    text = text.strip()
    if not text:
        return ""
    # The library would turn letters into keypad digits, and so read Excel's "4,85E+10" as a number.
    if not re.fullmatch(r"[+\d\s()./\-‐-―]+", text):
        return None
    with suppress(phonenumbers.NumberParseException):
        # A trunk zero is still written out of habit: 0 500 000 001.
        for spelling in (text, re.sub(r"^\(?0", "", text)):
            number = phonenumbers.parse(spelling, HOME_REGION)
            if phonenumbers.is_valid_number(number):
                return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    return None


def readable_phone(stored: str) -> str:
    if not stored:
        return ""
    number = phonenumbers.parse(stored)
    at_home = phonenumbers.region_code_for_number(number) == HOME_REGION
    style = phonenumbers.PhoneNumberFormat.NATIONAL if at_home else phonenumbers.PhoneNumberFormat.INTERNATIONAL
    return phonenumbers.format_number(number, style)
