"""A pair or team is imported whole or not at all. Its members are recognised one by one, like anyone."""

from collections.abc import Sequence
from dataclasses import replace

from registration.importing.findings import Cause, Finding
from registration.importing.matching.outcome import RowOutcome
from tournament.models import Event


def share_choices(mates: Sequence[RowOutcome], banded: Sequence[str]) -> None:
    """Gives all the members what belongs to the lineup. One row may say it for all, and a corrected one decides."""
    people = [row.listed for row in mates]
    deciding = [listed for listed in people if listed.listed_as] or people
    said = {name: [getattr(one, name) for one in deciding] for name in ("games", "team", "own_name")}
    shared = {name: next(filter(None, values), values[0]) for name, values in said.items()}
    agree = all(not value or value == shared[name] for name, values in said.items() for value in values)
    named = dict.fromkeys(name for one in deciding for name in one.categories)
    # A band may have come from one member's age, which says nothing of another's.
    common = [n for n in named if all(n in one.categories or not (one.categories or n in banded) for one in deciding)]
    doubts = [Finding(Cause.NOT_OF_ALL, name) for name in named if name not in common]
    for row in mates:
        row.listed = replace(
            row.listed,
            **shared,
            categories=common,
            exempt=any(listed.exempt for listed in people),
            problems=row.listed.problems + ([] if agree else [Finding(Cause.MEMBERS_DISAGREE)]),
            remarks=row.listed.remarks + doubts,
        )


def keep_together(mates: Sequence[RowOutcome], event: Event) -> None:
    """Holds back the new members unless all are new and fit, and points out those who are signed up apart."""
    known = [row for row in mates if row.person and row.cause != Cause.LIKE_PERSON]
    held = next((row for row in mates if row.problems), None)
    are_apart = len({row.person.start_number for row in known if row.person and not row.person.cancelled}) > 1
    for row in mates:
        if not row.signup:
            row.problems += [Finding(Cause.SIGNED_UP_APART)] if are_apart else []
        elif len(mates) > event.most_members:
            row.signup, row.problems = None, [Finding(Cause.TOO_MANY_MEMBERS, event.most_members)]
        elif known:
            row.signup, row.problems = None, [Finding(Cause.MATE_SIGNED_UP, known[0].listed.name)]
        elif held:
            row.signup, row.problems = None, [Finding(Cause.MATE_WAITS, held.listed.key)]
        elif 1 < len(mates) < event.least_members:
            row.remarks.append(Finding(Cause.TOO_FEW_MEMBERS, event.least_members))
