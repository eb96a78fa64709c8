import pytest
from django.core.exceptions import ImproperlyConfigured

from tournament.hooks import Hook


def test_a_hook_refuses_to_answer_until_a_function_is_registered():
    doubled = Hook("doubled")
    with pytest.raises(ImproperlyConfigured, match="doubled"):
        doubled(2)
    doubled.register(lambda number: 2 * number)
    assert doubled(2) == 4
