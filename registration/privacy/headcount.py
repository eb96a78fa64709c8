"""How many came, how many were children, and from where: counts that may outlive the people's data.

Whatever is kept of a single erased person could be read by taking the others from the total. So counts are kept only
when a whole group is erased together, and anyone erased alone stays a participant of unknown age and town.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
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
    return headcounts([event])[event.pk]


def headcounts(events: Collection[Event]) -> dict[int, Headcount]:
    """Of those who were checked in, erased or not, by the event's key."""
    came: dict[int, list[tuple[bool | None, str]]] = {event.pk: [] for event in events}
    people = Person.objects.humans().filter(event__in=events, checked_in=True)
    for key, minor, town in people.values_list("event", "minor", "town"):
        came[key].append((minor, town))
    counts = {key: [_counted(own)] for key, own in came.items()}
    for kept in ErasedCounts.objects.filter(event__in=events):
        counts[kept.event_id].append(Headcount(0, kept.children, kept.adults, kept.towns, kept.town_count))
    return {key: added_up(own) for key, own in counts.items()}


def keep_counts(event: Event) -> None:
    """To be called just before everyone is erased."""
    heads = _counted(list(event.people.humans().filter(checked_in=True, erased=False).values_list("minor", "town")))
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


def _counted(people: list[tuple[bool | None, str]]) -> Headcount:
    minors = Counter(minor for minor, _town in people)
    towns = _by_town((town, 1) for _minor, town in people if town)
    named = {town: count for town, count in towns.items() if count >= SMALLEST_GROUP}
    return Headcount(len(people), minors[True], minors[False], named, len(towns))


def _by_town(counts: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Adds up "Łódź" and "lodz", under the commoner spelling."""
    spellings: dict[str, Counter[str]] = {}
    for town, count in counts:
        spellings.setdefault(fold(town), Counter())[town] += count
    totals = {alike.most_common(1)[0][0]: alike.total() for alike in spellings.values()}
    return dict(sorted(totals.items(), key=lambda pair: (-pair[1], sort_key(pair[0]))))
