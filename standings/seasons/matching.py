"""Proposes which entries in a season's events are one person. It never joins them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from difflib import SequenceMatcher
from itertools import combinations, product, starmap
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


def proposals(candidates: Iterable[Candidate], told_apart: Collection[frozenset[int]]) -> Iterator[Proposal]:
    """The groups that may be one person, each found only when it is asked for.

    `told_apart` are pairs of keys that were said to be different people.
    """
    candidates = list(candidates)

    def may_be_one(one: Candidate, other: Candidate) -> bool:
        return not one.events & other.events and frozenset((one.key, other.key)) not in told_apart

    def all_may_be_one(group: list[Candidate]) -> bool:
        return all(may_be_one(*pair) for pair in combinations(group, 2))

    def among(group: list[Candidate]) -> list[Proposal]:
        keys = tuple(one.key for one in group)
        by_phone = _sharing((phone, one) for one in group for phone in one.phones)
        phones = [one.phones for one in group if one.phones]
        phones_agree = not phones or bool(frozenset.intersection(*phones))
        if all_may_be_one(group) and phones_agree:
            return [Proposal("name_and_phone" if len(phones) == len(group) else "name", keys)]
        if sure := [same for same in by_phone if all_may_be_one(same)]:
            # The doubtful ones come up once these are settled, and there are fewer to compare.
            return [Proposal("name_and_phone", tuple(one.key for one in same)) for same in sure]
        if all_may_be_one(group) and len(group) == 2:
            return [Proposal("other_phone", keys)]
        return [Proposal("namesakes", keys)] if any(may_be_one(*pair) for pair in combinations(group, 2)) else []

    def with_repeats() -> Iterator[Proposal]:
        waiting: set[int] = set()
        for group in _sharing((name, one) for one in candidates for name in one.names):
            for proposal in among(group):
                waiting.update(proposal.keys)
                yield proposal
        for one, other in _spelt_alike([one for one in candidates if one.key not in waiting]):
            if may_be_one(one, other):
                yield Proposal("similar_name", (one.key, other.key))

    proposed = set()
    for proposal in with_repeats():
        if proposal.keys not in proposed:
            proposed.add(proposal.keys)
            yield proposal


def _sharing(traits: Iterable[tuple[object, Candidate]]) -> list[list[Candidate]]:
    """The groups of two or more that have a trait in common."""
    groups = defaultdict(list)
    for trait, candidate in traits:
        groups[trait].append(candidate)
    return [group for group in groups.values() if len(group) > 1]


def _spelt_alike(candidates: list[Candidate]) -> Iterator[tuple[Candidate, Candidate]]:
    """Pairs that differ by a slip of the pen, or by a new surname with the same first name and phone."""
    spellings = {one.key: [_Spelling(" ".join(name)) for name in one.names] for one in candidates}
    # A slip leaves the first name or the surname whole. Partners often give no phone of their own.
    traits = ((trait, one) for one in candidates for trait in sorted(one.phones.union(*one.names)))
    for group in _sharing(traits):
        for one, other in combinations(group, 2):
            renamed = one.first_name == other.first_name and one.phones & other.phones
            alike = starmap(_Spelling.is_near, product(spellings[one.key], spellings[other.key]))
            if not one.names & other.names and (renamed or any(alike)):
                yield one, other


class _Spelling:
    def __init__(self, text: str) -> None:
        self.text = text
        # The second "a" is another member than the first.
        self.letters = {letter * nth for letter, count in Counter(text).items() for nth in range(1, count + 1)}

    def is_near(self, other: "_Spelling") -> bool:
        """Most pairs have too few letters in common, which is far quicker to see than how they line up."""
        in_common = 2 * len(self.letters & other.letters) / (len(self.text) + len(other.text))
        return in_common >= _ALIKE and SequenceMatcher(None, self.text, other.text).ratio() >= _ALIKE
