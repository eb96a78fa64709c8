class Refused(Exception):
    """A service will not do what was asked, and has saved nothing. The message tells the user why."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
