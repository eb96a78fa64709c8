"""Proposes which entries in a season's events are one person. It never joins them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from difflib import SequenceMatcher
from itertools import combinations
from typing import Literal, NamedTuple

# One slip in a name of ordinary length.
_ALIKE = 0.88


class Candidate(NamedTuple):
    """One player as known so far: an entry, or several that are already joined."""

    key: int
    # Each spelling as its folded words, sorted.
    names: frozenset[tuple[str, ...]]
    first_name: str
    phones: frozenset[str]
    # Nobody is in one event twice.
    events: frozenset[int]


class Proposal(NamedTuple):
    # "namesakes" cannot all be one person, so the organiser picks among them.
    why: Literal["name_and_phone", "name", "other_phone", "similar_name", "namesakes"]
    keys: tuple[int, ...]


def proposals(candidates: Iterable[Candidate], told_apart: Collection[frozenset[int]]) -> list[Proposal]:
    """The groups that may be one person. `told_apart` are pairs of keys that were said to be different people."""
    candidates = list(candidates)

    def may_be_one(one: Candidate, other: Candidate) -> bool:
        return not one.events & other.events and frozenset((one.key, other.key)) not in told_apart

    def all_may_be_one(group: list[Candidate]) -> bool:
        return all(may_be_one(*pair) for pair in combinations(group, 2))

    found: list[Proposal] = []
    for group in _sharing((name, one) for one in candidates for name in one.names):
        keys = tuple(one.key for one in group)
        by_phone = _sharing((phone, one) for one in group for phone in one.phones)
        sure = [same for same in by_phone if all_may_be_one(same)]
        phones = [one.phones for one in group if one.phones]
        phones_agree = not phones or bool(frozenset.intersection(*phones))
        if all_may_be_one(group) and phones_agree:
            found.append(Proposal("name_and_phone" if len(phones) == len(group) else "name", keys))
        elif sure:
            # The doubtful ones come up once these are settled, and there are fewer to compare.
            found += [Proposal("name_and_phone", tuple(one.key for one in same)) for same in sure]
        elif all_may_be_one(group) and len(group) == 2:
            found.append(Proposal("other_phone", keys))
        elif any(may_be_one(*pair) for pair in combinations(group, 2)):
            found.append(Proposal("namesakes", keys))
    waiting = {key for proposal in found for key in proposal.keys}
    settled = [one for one in candidates if one.key not in waiting]
    found += [Proposal("similar_name", (a.key, b.key)) for a, b in _spelt_alike(settled) if may_be_one(a, b)]
    return list({proposal.keys: proposal for proposal in found}.values())


def _sharing(traits: Iterable[tuple[object, Candidate]]) -> list[list[Candidate]]:
    """The groups of two or more that have a trait in common."""
    groups = defaultdict(list)
    for trait, candidate in traits:
        groups[trait].append(candidate)
    return [group for group in groups.values() if len(group) > 1]


def _spelt_alike(candidates: list[Candidate]) -> Iterator[tuple[Candidate, Candidate]]:
    """Pairs that differ by a slip of the pen, or by a new surname with the same first name and phone."""
    for group in _sharing((trait, one) for one in candidates for trait in (one.first_name, *one.phones)):
        for one, other in combinations(group, 2):
            renamed = one.first_name == other.first_name and one.phones & other.phones
            if not one.names & other.names and (renamed or _nearly_same(one, other)):
                yield one, other


def _nearly_same(one: Candidate, other: Candidate) -> bool:
    matchers = (SequenceMatcher(None, " ".join(a), " ".join(b)) for a in one.names for b in other.names)
    return any(matcher.quick_ratio() >= _ALIKE and matcher.ratio() >= _ALIKE for matcher in matchers)
