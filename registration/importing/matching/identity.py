"""Which rows are one person, and which are someone already signed up. A near match is never settled silently."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Generic, TypeVar

from registration.importing.entries import Decision, Entry
from registration.importing.findings import Cause, Finding
from registration.importing.matching.differences import Difference, between_rows
from registration.models import Person
from registration.services.signup import SignUp, name_key
from tournament.limits import MAX_PEOPLE
from tournament.polish import fold

_Who = TypeVar("_Who")
# More look-alikes than this are made-up names, and comparing them all would take minutes.
_MOST_COMPARED = 50
# What a later row of one person leaves blank, the earlier one still gives.
_KEPT_UNLESS_GIVEN = ("phone", "guardian", "games", "categories", "team", "hidden", "exempt")


@dataclass(eq=False)
class Identity:
    """Who a row is: a new person, an earlier row again, or someone who is signed up."""

    entry: Entry
    # Why the row is not a new person. None if it is one.
    verdict: Finding | None = None
    # The one whom the verdict names.
    person: Person | None = None
    differences: list[Difference] = field(default_factory=list)
    remarks: list[Finding] = field(default_factory=list)


def identify_rows(entries: Iterable[Entry]) -> list[Identity]:
    """Finds the rows that are one person, given in order of sign-up. A later one takes the earlier one's place."""
    identities: list[Identity] = []
    index: _Index[Identity] = _Index()
    for entry in entries:
        identity = Identity(entry)
        identities.append(identity)
        if entry.decision == Decision.SKIP:
            identity.verdict = Finding(Cause.SKIPPED)
        elif _words(entry) and not {Cause.STRUCK, Cause.HIDDEN_ROW}.intersection(p.cause for p in entry.problems):
            if entry.decision != Decision.ANOTHER:
                _compare_with_earlier(identity, index.like(entry))
            if not identity.verdict:
                index.add(entry, identity)
    return identities


def _compare_with_earlier(identity: Identity, earlier: Sequence[Identity]) -> None:
    entry = identity.entry
    namesakes = [other for other in earlier if _words(other.entry) == _words(entry)]
    agreeing = [other for other in earlier if _phones_agree(other.entry, entry) and _groups_agree(other.entry, entry)]
    agreeing = [other for other in agreeing if not _ages_differ(other.entry, entry)]
    possible = [other for other in agreeing if _are_spelt_alike(other.entry, entry)]
    same = [other for other in possible if other in namesakes and _agree_on_age(other.entry, entry)]
    near = [other for other in possible if other in namesakes or (entry.phone and other.entry.phone == entry.phone)]
    if same or (near and entry.decision == Decision.UPDATE):
        _merge((same or near)[0], identity)
    elif near:
        identity.verdict = Finding(Cause.LIKE_ROW, near[0].entry.row)
        identity.differences = between_rows(near[0].entry, entry)
    elif namesakes or possible:
        identity.remarks.append(Finding(Cause.NAMESAKE, (namesakes or possible)[0].entry.row))


def _merge(earlier: Identity, later: Identity) -> None:
    first, second = earlier.entry, later.entry
    differences = between_rows(first, second)
    if not differences and second.problems == first.problems:
        later.verdict = Finding(Cause.REPEATED, first.row)
        return
    kept = {name: getattr(second, name) or getattr(first, name) for name in _KEPT_UNLESS_GIVEN}
    is_unclear = any(remark.cause in (Cause.UNCLEAR_AGE, Cause.AGES_DISAGREE) for remark in second.remarks)
    minor = first.minor if second.minor is None and not is_unclear else second.minor
    earlier.entry = replace(second, signed_up_at=first.signed_up_at, minor=minor, **kept)
    earlier.differences, earlier.remarks = differences, [Finding(Cause.REPLACES, first.row)]
    later.entry, later.verdict = first, Finding(Cause.REPLACED, second.row)


def identify_people(identities: Sequence[Identity], people: Iterable[Person]) -> None:
    """Finds the rows that are someone signed up. Each person gets one at most, so a father does not hide his son."""
    index: _Index[Person] = _Index()
    for person in people:
        if _words(person):
            index.add(person, person)
    rows = [identity for identity in identities if not identity.verdict and identity.entry.decision != Decision.ANOTHER]
    candidates = {identity: index.like(identity.entry) for identity in rows if _words(identity.entry)}
    taken: set[Person] = set()
    for test in (_is_identical, _is_same, _is_near):
        for identity, alike in candidates.items():
            fitting = (person for person in alike if person not in taken and test(person, identity.entry))
            if not identity.person and (found := next(fitting, None)):
                taken.add(found)
                cause = Cause.CANCELLED if found.cancelled else Cause.REGISTERED
                identity.person = found
                identity.verdict = Finding(Cause.LIKE_PERSON if test is _is_near else cause, found.number)
    for identity, alike in candidates.items():
        phone = identity.entry.phone
        if relative := next((p for p in alike if phone and p.phone == phone and p not in taken), None):
            identity.remarks.append(Finding(Cause.FAMILY, f"{relative.name} ({relative.number})"))


def _is_identical(person: Person, entry: Entry) -> bool:
    return _is_same(person, entry) and (person.phone, person.minor) == (entry.phone, entry.minor)


def _is_same(person: Person, entry: Entry) -> bool:
    agree = _phones_agree(person, entry) and _groups_agree(person, entry) and _agree_on_minor(person, entry)
    return agree and _words(person) == _words(entry)


def _is_near(person: Person, entry: Entry) -> bool:
    """Whether the row may be the person with a corrected name or phone. Siblings share a phone, but no first name."""
    if _words(person) == _words(entry) or (_phones_agree(person, entry) and _are_spelt_alike(person, entry)):
        return True
    if not entry.phone or entry.phone != person.phone:
        return False
    return SequenceMatcher(None, fold(person.first_name), fold(entry.first_name)).ratio() >= 0.6


def _words(who: Person | Entry) -> tuple[str, ...]:
    return _name_words(who.first_name, who.last_name)


@lru_cache(maxsize=2 * MAX_PEOPLE)
def _name_words(first_name: str, last_name: str) -> tuple[str, ...]:
    return name_key(SignUp(first_name=first_name[:200], last_name=last_name[:200], games=()))


def _phones_agree(one: Person | Entry, other: Entry) -> bool:
    return not one.phone or not other.phone or one.phone == other.phone


def _groups_agree(one: Person | Entry, other: Entry) -> bool:
    """Whether class and team allow these to be one person. The same phone overrules them, as a correction."""
    if one.phone and one.phone == other.phone:
        return True
    team = one.team if isinstance(one, Entry) else one.team and one.team.name
    if team and other.team:
        return team == other.team
    if isinstance(one, Entry):
        return not one.school_class or not other.school_class or one.school_class == other.school_class
    # A class is not saved, so a category that it gave has to stand for it.
    own = {category.name for category in one.categories.all()}
    return not (other.school_class and own and other.categories and own.isdisjoint(other.categories))


def _agree_on_minor(one: Person | Entry, other: Entry) -> bool:
    return one.minor is None or other.minor is None or one.minor == other.minor


def _agree_on_age(one: Entry, other: Entry) -> bool:
    return _agree_on_minor(one, other) and not _ages_differ(one, other, by_more_than=0)


def _ages_differ(one: Entry, other: Entry, by_more_than: int = 1) -> bool:
    """Whether the ages are further apart than that. One year may be a birthday between two forms."""
    return bool(
        one.years and other.years and max(one.years[0] - other.years[1], other.years[0] - one.years[1]) > by_more_than
    )


def _are_spelt_alike(one: Person | Entry, other: Entry) -> bool:
    return not _slips(one.first_name, one.last_name).isdisjoint(_slips(other.first_name, other.last_name))


@lru_cache(maxsize=2 * MAX_PEOPLE)
def _slips(first_name: str, last_name: str) -> frozenset[str]:
    """The name, and the name less one letter or one extra word. Names a slip apart have one of these in common."""
    words = _name_words(first_name, last_name)
    # An only first name is no extra word: without it, siblings with a double surname would be alike.
    extra = [i for i, word in enumerate(words) if len(words) > 2 and word != fold(first_name)]
    shorter = [" ".join(words[:i] + words[i + 1 :]) for i in extra]
    # As typed, because a slip in a first letter changes the order of the sorted words.
    typed = fold(f"{first_name} {last_name}")[:60]
    return frozenset([" ".join(words), *shorter, typed, *(typed[:i] + typed[i + 1 :] for i in range(len(typed)))])


class _Index(Generic[_Who]):
    """Finds those with the same phone or nearly the same name, taking no longer in a long list."""

    def __init__(self) -> None:
        self._under: dict[str, list[_Who]] = defaultdict(list)

    def add(self, who: Person | Entry, value: _Who) -> None:
        for key in dict.fromkeys(self._keys(who)):
            self._under[key].append(value)

    def like(self, entry: Entry) -> list[_Who]:
        found = (value for key in self._keys(entry) for value in self._under.get(key, ())[:_MOST_COMPARED])
        return list(dict.fromkeys(found))[:_MOST_COMPARED]

    def _keys(self, who: Person | Entry) -> list[str]:
        """What to file someone under, the likeliest first."""
        name = " ".join(_words(who))
        return [f"{name} {who.phone}", name, *filter(None, [who.phone]), *sorted(_slips(who.first_name, who.last_name))]
