def back_up(reason: str) -> None:
    pass


def back_up_soon(reason: str) -> None:
    pass
