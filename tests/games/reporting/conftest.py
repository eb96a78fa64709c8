import pytest
from django.core.cache import cache


@pytest.fixture(autouse=True)
def no_posts_counted():
    cache.clear()
