"""Room for deep calls.

CPython keeps frames in chunks of 16 KB, and maps and unmaps one at every call that crosses the end of a chunk. A page
whose hot loop happens to lie there takes half as long again.
"""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


def with_room_for_frames(function: F) -> F:
    """Makes its frame so large that it gets a chunk of its own, with room for Django."""
    function.__code__ = function.__code__.replace(co_stacksize=2**14)
    return function
