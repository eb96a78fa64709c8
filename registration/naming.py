"""Whether a typed text seems to name someone."""

import re

from tournament.polish import fold


def words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", fold(text)))


def seems_to_name(text: str, first_name: str, last_name: str) -> bool:
    # Stems, since Polish inflects names: "Halinę" is Halina, and "Kowalscy" are Kowalski.
    names = words_in(f"{first_name} {last_name}")
    stems = tuple(re.sub(r"(?<=\w{3})(e[kc]|(?<=[scz])k[ai]|[aeiouy])$", "", name) for name in names if len(name) > 2)
    return any(word.startswith(stems) for word in words_in(text))
