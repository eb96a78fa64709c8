"""Who is who: when two sign-ups may be one person, and whom a few typed letters mean."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol

from tournament.polish import fold


class Named(Protocol):
    @property
    def first_name(self) -> str: ...
    @property
    def last_name(self) -> str: ...


class Someone(Named, Protocol):
    @property
    def phone(self) -> str: ...
    @property
    def team(self) -> object: ...
    @property
    def minor(self) -> bool | None: ...


@lru_cache(maxsize=20_000)
def name_words(name: str) -> tuple[str, ...]:
    """A name for comparing: the same however it is typed, surname first too. Stored fingerprints depend on it."""
    return tuple(sorted(fold(name).replace("-", " ").split()))


def name_key(who: Named) -> tuple[str, ...]:
    """Equal for namesakes, and empty for someone erased."""
    return name_words(f"{who.first_name} {who.last_name}")


def lookalike_key(name: str) -> tuple[str, ...]:
    """Equal for lineups that a reader could mix up, in whatever order and language their members are listed."""
    return tuple(word for word in name_words(name.replace(",", " ")) if word not in ("i", "and"))


def is_likely_duplicate(one: Someone, other: Someone) -> bool:
    """Whether these may be one person. Namesakes with different phones, teams or ages are two, as are siblings."""
    return (
        bool(name_key(one))
        and name_key(one) == name_key(other)
        and details_agree(one, other)
        and ages_agree(one, other)
    )


def ages_agree(one: Someone, other: Someone) -> bool:
    """False for an adult and a child, such as a father and a son who share a name and a phone."""
    return one.minor is None or other.minor is None or one.minor == other.minor


def details_agree(one: Someone, other: Someone) -> bool:
    """Whether their phones, or failing those their teams, allow these to be one person."""
    if one.phone and other.phone:
        return one.phone == other.phone
    return not one.team or not other.team or one.team == other.team


def answers_to(all_names: str, words: Iterable[str]) -> bool:
    """Whether each of those `name_words` begins one of the names."""
    names = name_words(all_names)
    return all(any(name.startswith(word) for name in names) for word in words)
