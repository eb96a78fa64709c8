import pytest

from standings.seasons.matching import Candidate, proposals


def proposed(*people, apart=()):
    """Each is a name, an event and perhaps a phone. Their keys count from 1."""
    candidates = [
        Candidate(key, frozenset([tuple(sorted(name.split()))]), name.split()[0], frozenset(phone), frozenset([event]))
        for key, (name, event, *phone) in enumerate(people, 1)
    ]
    return [tuple(proposal) for proposal in proposals(candidates, set(map(frozenset, apart)))]


@pytest.mark.parametrize(
    ("other", "why"),
    [
        (("anna nowak", 2, "500"), "name_and_phone"),
        (("nowak anna", 2), "name"),
        (("anna nowak", 2, "600"), "other_phone"),
        (("anna nowack", 2), "similar_name"),
        (("ana nowak", 2, "500"), "similar_name"),
        (("ana nowak", 2), "similar_name"),
        (("anna wrona", 2, "500"), "similar_name"),
        (("bartek nowak", 2, "500"), None),
        (("anna wrona", 2), None),
        (("anna nowak", 1, "500"), None),
    ],
)
def test_what_is_proposed_for_two_entries(other, why):
    assert proposed(("anna nowak", 1, "500"), other) == ([(why, (1, 2))] if why else [])


def test_namesakes_are_sorted_by_phone_or_left_to_the_organiser():
    with_phones = [("jan lis", 1, "500"), ("jan lis", 1, "600"), ("jan lis", 2, "600"), ("jan lis", 2, "500")]
    assert proposed(*with_phones) == [("name_and_phone", (1, 4)), ("name_and_phone", (2, 3))]
    assert proposed(*(person[:2] for person in with_phones)) == [("namesakes", (1, 2, 3, 4))]


def test_a_father_and_son_with_one_phone_are_namesakes():
    assert proposed(("jan lis", 1, "500"), ("jan lis", 1, "500"), ("jan lis", 2, "500")) == [("namesakes", (1, 2, 3))]


def test_those_told_apart_are_not_proposed_again_but_a_newcomer_is():
    two = [("jan lis", 1), ("jan lis", 2)]
    assert proposed(*two, apart=[(1, 2)]) == []
    assert proposed(*two, ("jan lis", 3), apart=[(1, 2)]) == [("namesakes", (1, 2, 3))]
