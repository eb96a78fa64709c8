"""Which rows are one person, and which are someone already signed up. A near match is never settled silently."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import product

from registration.identity import ages_agree, details_agree, name_words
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
_IDENTICAL, _SAME, _NEAR = range(3)
# What a later row of one person leaves blank, the earlier one still gives.
_KEPT_UNLESS_GIVEN = {column.attribute for column in COLUMNS} - {"", "minor", "verdicts"}


class _Likeness:
    """How a row compares with an earlier row, or with someone signed up."""

    def __init__(self, earlier: RowOutcome, listed: ListedPerson) -> None:
        self.earlier, self.listed, one = earlier, listed, earlier.listed
        self.same_name = name_words(one.name[:400]) == name_words(listed.name[:400])
        self.spelt_alike = bool(_slips(one.first_name, one.last_name) & _slips(listed.first_name, listed.last_name))
        self.same_phone = bool(listed.phone) and one.phone == listed.phone
        self.ages_agree = ages_agree(one, listed)
        self.years_apart = max(a[0] - b[1], b[0] - a[1]) if (a := one.years) and (b := listed.years) else 0
        # A class is not saved, so for someone signed up a category that it gave has to stand for it.
        held = set(one.categories if earlier.person else ())
        are_apart = held and listed.categories and held.isdisjoint(listed.categories)
        in_other_class = listed.school_class and (are_apart or one.school_class not in ("", listed.school_class))
        # The class counts only where neither phones nor teams tell.
        is_told = (one.phone and listed.phone) or (one.team and listed.team)
        self.details_agree = details_agree(one, listed) and bool(is_told or not in_other_class)
        self.are_mates = bool(listed.lineup) and one.lineup == listed.lineup
        # In another pair or team, or in a second place of one row.
        self.is_elsewhere = one.lineup != listed.lineup or (self.are_mates and one.row == listed.row)

    def closeness(self) -> int | None:
        """A near row may be the person with a corrected name or phone. Siblings share a phone, but no first name."""
        stored, listed = self.earlier.listed, self.listed
        if self.same_name and self.details_agree and self.ages_agree:
            return _IDENTICAL if (stored.phone, stored.minor) == (listed.phone, listed.minor) else _SAME
        if self.same_name or (self.spelt_alike and (self.same_phone or not (stored.phone and listed.phone))):
            return _NEAR
        ratio = self.same_phone and SequenceMatcher(None, fold(stored.first_name), fold(listed.first_name)).ratio()
        return _NEAR if ratio >= 0.6 else None


class _Index(defaultdict[str, list[RowOutcome]]):
    """Finds those with the same phone or nearly the same name, taking no longer in a long list."""

    def add(self, value: RowOutcome) -> None:
        for key in dict.fromkeys(self._keys(value.listed)):
            self[key].append(value)

    def like(self, listed: ListedPerson) -> list[_Likeness]:
        found = (value for key in self._keys(listed) for value in self.get(key, ())[:_MOST_COMPARED])
        return [_Likeness(value, listed) for value in list(dict.fromkeys(found))[:_MOST_COMPARED]]

    def _keys(self, who: ListedPerson) -> list[str]:
        """What to file someone under, the likeliest first. Someone without a name is like nobody."""
        name, slips = " ".join(name_words(who.name[:400])), sorted(_slips(who.first_name, who.last_name))
        return [f"{name} {who.phone}", name, *filter(None, [who.phone]), *slips] if name else []


def identify_rows(people: Iterable[ListedPerson]) -> list[RowOutcome]:
    """Finds the rows that are one person, given in order of sign-up. A later one takes the earlier one's place."""
    rows, index = [RowOutcome(listed) for listed in people], _Index(list)
    for row in rows:
        listed = row.listed
        if listed.decision == Decision.SKIP:
            row.problems = [Finding(Cause.SKIPPED)]
        elif not any(problem.cause in (Cause.STRUCK, Cause.HIDDEN_ROW) for problem in listed.problems):
            if listed.decision != Decision.ANOTHER:
                _compare_with_earlier(row, index.like(listed))
            if not row.problems:
                index.add(row)
    return rows


def _compare_with_earlier(row: RowOutcome, found: Sequence[_Likeness]) -> None:
    # One year may be a birthday between two forms. Partners may share a phone and all but a letter of their names.
    of_one_age = [one for one in found if one.years_apart <= 1 and (one.same_name or not one.are_mates)]
    possible = [one for one in of_one_age if one.spelt_alike and one.details_agree]
    # The phone may be a partner's, so it does not tell namesakes apart.
    alike = [one for one in of_one_age if one.same_name and one.ages_agree]
    same = [one.earlier for one in possible if one in alike and one.years_apart <= 0]
    near = [one for one in possible if one.same_name or one.same_phone]
    if elsewhere := [one.earlier for one in alike + near if one.is_elsewhere]:
        row.problems = [Finding(Cause.IN_TWO_LINEUPS, elsewhere[0].listed.key)]
    elif same or (near and row.listed.decision == Decision.UPDATE):
        _merge(same[0] if same else near[0].earlier, row)
    elif near:
        row.problems = [Finding(Cause.LIKE_ROW, near[0].earlier.listed.row)]
        row.differences = differences_between(near[0].earlier.listed, row.listed)
    elif namesakes := [one for one in found if one.same_name] or possible:
        row.remarks.append(Finding(Cause.NAMESAKE, namesakes[0].earlier.listed.row))


def _merge(earlier: RowOutcome, later: RowOutcome) -> None:
    first, second = earlier.listed, later.listed
    differences = differences_between(first, second)
    if not differences and second.problems == first.problems:
        later.problems = [Finding(Cause.REPEATED, first.row)]
        return
    kept = {name: getattr(second, name) or getattr(first, name) for name in _KEPT_UNLESS_GIVEN}
    is_unclear = any(remark.cause in (Cause.UNCLEAR_AGE, Cause.AGES_DISAGREE) for remark in second.remarks)
    minor = first.minor if second.minor is None and not is_unclear else second.minor
    kept["verdicts"] = first.verdicts | second.verdicts
    earlier.listed = replace(second, signed_up_at=first.signed_up_at, minor=minor, **kept)
    earlier.differences, earlier.remarks = differences, [Finding(Cause.REPLACES, first.row)]
    later.listed, later.problems = first, [Finding(Cause.REPLACED, second.row)]


def identify_people(rows: Sequence[RowOutcome], people: Iterable[Person]) -> None:
    """Finds the rows that are someone signed up. Each person gets one at most, so a father does not hide his son."""
    index = _Index(list)
    for person in people:
        index.add(RowOutcome(as_listed(person), person=person))
    unsettled = [row for row in rows if not row.problems and row.listed.decision != Decision.ANOTHER]
    candidates = {row: index.like(row.listed) for row in unsettled}
    taken: set[Person | None] = set()
    for closeness, (row, alike) in product((_IDENTICAL, _SAME, _NEAR), candidates.items()):
        fitting = (one.earlier.person for one in alike if one.closeness() == closeness)
        if not row.person and (found := next((person for person in fitting if person not in taken), None)):
            taken.add(found)
            known = Cause.CANCELLED if found.cancelled else Cause.REGISTERED
            cause = Cause.LIKE_PERSON if closeness == _NEAR else known
            row.person, row.problems = found, [Finding(cause, found.start_number)]
    # A list sent again is full of known names. A few among strangers may be namesakes, as from another class.
    are_strangers = len(taken) <= min(_MOST_NAMESAKES, len(rows) / 2)
    for row, alike in candidates.items():
        if are_strangers and row.person and not row.listed.phone:
            row.problems = [Finding(Cause.LIKE_PERSON, row.person.start_number)]
        sharing = (one.earlier.person for one in alike if one.same_phone and one.earlier.person not in taken)
        if relative := next(sharing, None):
            row.remarks.append(Finding(Cause.FAMILY, f"{relative.name} ({relative.start_number})"))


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
