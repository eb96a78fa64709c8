"""How many came, how many were children, and from where: counts that may outlive the people's data.

Whatever is kept of a single erased person could be read by taking the others from the total. So counts are kept only
when a whole group is erased together, and anyone erased alone stays a participant of unknown age and town.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from registration.models import ErasedCounts, Person
from tournament.models import Event
from tournament.polish import fold, sort_key

# No fewer people's ages are kept, and a town of fewer is counted but never named.
SMALLEST_GROUP = 3


@dataclass(frozen=True)
class Headcount:
    people: int
    children: int
    adults: int
    # People by town, the most first.
    towns: dict[str, int]
    # Of all towns, named or not.
    town_count: int
    # False where unnamed towns of several lists may or may not be the same, so that `town_count` is the least.
    is_exact: bool = True

    @property
    def age_unknown(self) -> int:
        return max(0, self.people - self.children - self.adults)

    @property
    def from_elsewhere(self) -> int:
        """Those of unnamed towns, and those whose town is not known."""
        return max(0, self.people - sum(self.towns.values()))


def headcount(event: Event) -> Headcount:
    """Of those who were checked in, erased or not."""
    kept = [Headcount(0, one.children, one.adults, one.towns, one.town_count) for one in event.erased_counts.all()]
    return added_up([_counted(list(event.people.humans().filter(checked_in=True))), *kept])


def keep_counts(event: Event) -> None:
    """To be called just before everyone is erased."""
    heads = _counted(list(event.people.humans().filter(checked_in=True, erased=False)))
    if heads.people >= SMALLEST_GROUP:
        ages = (heads.children, heads.adults) if heads.children + heads.adults >= SMALLEST_GROUP else (0, 0)
        ErasedCounts.objects.create(
            event=event, children=ages[0], adults=ages[1], towns=heads.towns, town_count=heads.town_count
        )


def added_up(counts: Sequence[Headcount]) -> Headcount:
    towns = _by_town(pair for heads in counts for pair in heads.towns.items())
    with_towns = [heads for heads in counts if heads.town_count]
    all_named = all(heads.town_count == len(heads.towns) for heads in with_towns)
    return Headcount(
        people=sum(heads.people for heads in counts),
        children=sum(heads.children for heads in counts),
        adults=sum(heads.adults for heads in counts),
        towns=towns,
        town_count=max([len(towns), *(heads.town_count for heads in counts)]),
        is_exact=all(heads.is_exact for heads in counts) and (len(with_towns) < 2 or all_named),
    )


def _counted(people: list[Person]) -> Headcount:
    minors = Counter(person.minor for person in people)
    towns = _by_town((person.town, 1) for person in people if person.town)
    named = {town: count for town, count in towns.items() if count >= SMALLEST_GROUP}
    return Headcount(len(people), minors[True], minors[False], named, len(towns))


def _by_town(counts: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Adds up "Łódź" and "lodz", under the commoner spelling."""
    spellings: dict[str, Counter[str]] = {}
    for town, count in counts:
        spellings.setdefault(fold(town), Counter())[town] += count
    totals = {alike.most_common(1)[0][0]: alike.total() for alike in spellings.values()}
    return dict(sorted(totals.items(), key=lambda pair: (-pair[1], sort_key(pair[0]))))
