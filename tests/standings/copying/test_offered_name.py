import pytest

from tests.factories import EventFactory
from tests.pages import at


@pytest.mark.parametrize(
    ("name", "offered"),
    [("Liga: spotkanie 9", "Liga: spotkanie 10"), ("Mistrzostwa SP 12", "Mistrzostwa SP 12")],
)
def test_a_copy_is_offered_the_next_meeting_s_number(organiser, name, offered):
    assert organiser.get(at("copy_event", EventFactory(name=name))).context["form"]["name"].value() == offered
