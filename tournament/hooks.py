"""What a lower app asks of a higher one, which answers by registering a function in its `AppConfig.ready`."""

from collections.abc import Callable
from typing import Generic, NoReturn, ParamSpec, TypeVar

from django.core.exceptions import ImproperlyConfigured

P = ParamSpec("P")
R = TypeVar("R")


class Hook(Generic[P, R]):
    """Called like the function that is registered. With none it raises, so that no step is skipped unnoticed."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._function: Callable[P, R] | None = None

    def register(self, function: Callable[P, R]) -> None:
        self._function = function

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if self._function is None:
            raise ImproperlyConfigured(f"No app has registered the hook {self._name}.")
        return self._function(*args, **kwargs)


# The server's hooks are here so that registering them does not load the server. The others stand beside their callers.
season_stamps: Hook[[], dict[str, str]] = Hook("season_stamps")
accept_reports: Hook[[], NoReturn] = Hook("accept_reports")
