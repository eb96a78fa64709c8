"""Which rows are one person, and which are someone already signed up. A near match is never settled silently."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache

from registration.identity import ages_agree, details_agree, name_key, name_words
from registration.importing.columns import COLUMNS, as_listed, differences_between
from registration.importing.findings import Cause, Finding
from registration.importing.listed import Decision, ListedPerson
from registration.importing.matching.outcome import RowOutcome
from registration.models import Person
from tournament.limits import MAX_PEOPLE
from tournament.polish import fold

# More look-alikes than this are made-up names, and comparing them all would take minutes.
_MOST_COMPARED = 50
_MOST_NAMESAKES = 3
_name_words = lru_cache(maxsize=2 * MAX_PEOPLE)(name_words)
# What a later row of one person leaves blank, the earlier one still gives.
_KEPT_UNLESS_GIVEN = {"hidden", "exempt", *(column.attribute for column in COLUMNS)} - {"", "minor", "consents"}


def identify_rows(people: Iterable[ListedPerson]) -> list[RowOutcome]:
    """Finds the rows that are one person, given in order of sign-up. A later one takes the earlier one's place."""
    rows = [RowOutcome(listed) for listed in people]
    index = _Index()
    for row in rows:
        listed = row.listed
        if listed.decision == Decision.SKIP:
            row.problems = [Finding(Cause.SKIPPED)]
        elif _words(listed) and not {Cause.STRUCK, Cause.HIDDEN_ROW}.intersection(p.cause for p in listed.problems):
            if listed.decision != Decision.ANOTHER:
                _compare_with_earlier(row, index.like(listed))
            if not row.problems:
                index.add(row)
    return rows


def _compare_with_earlier(row: RowOutcome, earlier: Sequence[RowOutcome]) -> None:
    listed = row.listed
    namesakes = [other for other in earlier if _words(other.listed) == _words(listed)]
    # Partners may share a phone and all but a letter of their names.
    earlier = [one for one in earlier if one in namesakes or not listed.lineup or one.listed.lineup != listed.lineup]
    possible = [other for other in earlier if _may_be_one(other.listed, listed)]
    of_one_age = [other for other in possible if not _ages_differ(other.listed, listed, by_more_than=0)]
    same = [other for other in of_one_age if other in namesakes and ages_agree(other.listed, listed)]
    near = [other for other in possible if other in namesakes or (listed.phone and other.listed.phone == listed.phone)]
    # The phone may be a partner's, so it does not tell namesakes apart.
    alike = [one for one in namesakes if ages_agree(one.listed, listed) and not _ages_differ(one.listed, listed)]
    if elsewhere := [one.listed for one in alike + near if _has_another_place(one.listed, listed)]:
        row.problems = [Finding(Cause.IN_TWO_LINEUPS, elsewhere[0].key)]
    elif same or (near and listed.decision == Decision.UPDATE):
        _merge((same or near)[0], row)
    elif near:
        row.problems = [Finding(Cause.LIKE_ROW, near[0].listed.row)]
        row.differences = differences_between(near[0].listed, listed)
    elif namesakes or possible:
        row.remarks.append(Finding(Cause.NAMESAKE, (namesakes or possible)[0].listed.row))


def _has_another_place(one: ListedPerson, other: ListedPerson) -> bool:
    """Whether they are in different pairs or teams, or fill two places in one row."""
    return one.lineup != other.lineup or bool(one.lineup and one.row == other.row)


def _may_be_one(one: ListedPerson, other: ListedPerson) -> bool:
    agree = _details_agree(one, other, classes_differ=len({one.school_class, other.school_class} - {""}) > 1)
    return agree and not _ages_differ(one, other) and _are_spelt_alike(one, other)


def _merge(earlier: RowOutcome, later: RowOutcome) -> None:
    first, second = earlier.listed, later.listed
    differences = differences_between(first, second)
    if not differences and second.problems == first.problems:
        later.problems = [Finding(Cause.REPEATED, first.row)]
        return
    kept = {name: getattr(second, name) or getattr(first, name) for name in _KEPT_UNLESS_GIVEN}
    is_unclear = any(remark.cause in (Cause.UNCLEAR_AGE, Cause.AGES_DISAGREE) for remark in second.remarks)
    minor = first.minor if second.minor is None and not is_unclear else second.minor
    answered = {*second.consents, *second.refused, *second.unticked}
    for name in ("consents", "refused", "unticked"):
        kept[name] = [kind for kind in getattr(first, name) if kind not in answered] + getattr(second, name)
    earlier.listed = replace(second, signed_up_at=first.signed_up_at, minor=minor, **kept)
    earlier.differences, earlier.remarks = differences, [Finding(Cause.REPLACES, first.row)]
    later.listed, later.problems = first, [Finding(Cause.REPLACED, second.row)]


def identify_people(rows: Sequence[RowOutcome], people: Iterable[Person]) -> None:
    """Finds the rows that are someone signed up. Each person gets one at most, so a father does not hide his son."""
    index = _Index()
    for person in filter(name_key, people):
        index.add(RowOutcome(as_listed(person), person=person))
    unsettled = [row for row in rows if not row.problems and row.listed.decision != Decision.ANOTHER]
    candidates = {row: index.like(row.listed) for row in unsettled if _words(row.listed)}
    taken: set[Person | None] = set()
    for test in (_is_identical, _is_same, _is_near):
        for row, alike in candidates.items():
            fitting = (one.person for one in alike if one.person not in taken and test(one.listed, row.listed))
            if not row.person and (found := next(fitting, None)):
                taken.add(found)
                known = Cause.CANCELLED if found.cancelled else Cause.REGISTERED
                cause = Cause.LIKE_PERSON if test is _is_near else known
                row.person, row.problems = found, [Finding(cause, found.start_number)]
    # A list sent again is full of known names. A few among strangers may be namesakes, as from another class.
    are_strangers = len(taken) <= min(_MOST_NAMESAKES, len(rows) / 2)
    for row, alike in candidates.items():
        if are_strangers and row.person and not row.listed.phone:
            row.problems = [Finding(Cause.LIKE_PERSON, row.person.start_number)]
        sharing = (one.person for one in alike if one.listed.phone == row.listed.phone and one.person not in taken)
        if row.listed.phone and (relative := next(sharing, None)):
            row.remarks.append(Finding(Cause.FAMILY, f"{relative.name} ({relative.start_number})"))


def _is_identical(stored: ListedPerson, listed: ListedPerson) -> bool:
    return _is_same(stored, listed) and (stored.phone, stored.minor) == (listed.phone, listed.minor)


def _is_same(stored: ListedPerson, listed: ListedPerson) -> bool:
    # A class is not saved, so a category that it gave has to stand for it.
    are_apart = stored.categories and listed.categories and set(stored.categories).isdisjoint(listed.categories)
    agree = _details_agree(stored, listed, classes_differ=bool(listed.school_class and are_apart))
    return agree and ages_agree(stored, listed) and _words(stored) == _words(listed)


def _is_near(stored: ListedPerson, listed: ListedPerson) -> bool:
    """Whether the row may be the person with a corrected name or phone. Siblings share a phone, but no first name."""
    if _words(stored) == _words(listed):
        return True
    if not (stored.phone and listed.phone):
        return _are_spelt_alike(stored, listed)
    likeness = SequenceMatcher(None, fold(stored.first_name), fold(listed.first_name))
    return stored.phone == listed.phone and (_are_spelt_alike(stored, listed) or likeness.ratio() >= 0.6)


def _words(who: ListedPerson) -> tuple[str, ...]:
    return _name_words(who.name[:400])


def _details_agree(one: ListedPerson, other: ListedPerson, *, classes_differ: bool) -> bool:
    """Whether these can be one person. The class counts only where neither phones nor teams tell."""
    is_told = (one.phone and other.phone) or (one.team and other.team)
    return details_agree(one, other) and bool(is_told or not classes_differ)


def _ages_differ(one: ListedPerson, other: ListedPerson, by_more_than: int = 1) -> bool:
    """Whether the ages are further apart than that. One year may be a birthday between two forms."""
    gap = max(one.years[0] - other.years[1], other.years[0] - one.years[1]) if one.years and other.years else 0
    return gap > by_more_than


def _are_spelt_alike(one: ListedPerson, other: ListedPerson) -> bool:
    return not _slips(one.first_name, one.last_name).isdisjoint(_slips(other.first_name, other.last_name))


@lru_cache(maxsize=2 * MAX_PEOPLE)
def _slips(first_name: str, last_name: str) -> frozenset[str]:
    """The name, and the name less one letter or one extra word. Names a slip apart have one of these in common."""
    words = name_words(f"{first_name} {last_name}"[:400])
    # An only first name is no extra word: without it, siblings with a double surname would be alike.
    extra = [i for i, word in enumerate(words) if len(words) > 2 and word != fold(first_name)]
    shorter = [" ".join(words[:i] + words[i + 1 :]) for i in extra]
    # As typed, because a slip in a first letter changes the order of the sorted words.
    typed = fold(f"{first_name} {last_name}")[:60]
    return frozenset([" ".join(words), *shorter, typed, *(typed[:i] + typed[i + 1 :] for i in range(len(typed)))])


class _Index(dict[str, list[RowOutcome]]):
    """Finds those with the same phone or nearly the same name, taking no longer in a long list."""

    def add(self, value: RowOutcome) -> None:
        for key in dict.fromkeys(self._keys(value.listed)):
            self.setdefault(key, []).append(value)

    def like(self, listed: ListedPerson) -> list[RowOutcome]:
        found = (value for key in self._keys(listed) for value in self.get(key, ())[:_MOST_COMPARED])
        return list(dict.fromkeys(found))[:_MOST_COMPARED]

    def _keys(self, who: ListedPerson) -> list[str]:
        """What to file someone under, the likeliest first."""
        name = " ".join(_words(who))
        return [f"{name} {who.phone}", name, *filter(None, [who.phone]), *sorted(_slips(who.first_name, who.last_name))]
