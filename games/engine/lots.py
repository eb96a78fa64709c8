"""Chance that comes from a text, the lot, and is the same on every machine and Python version."""

import hashlib
import struct
from collections.abc import Collection


def random_numbers(lot: str, count: int) -> tuple[int, ...]:
    """That many numbers of 32 bits."""
    return struct.unpack(f">{count}I", hashlib.shake_256(lot.encode()).digest(4 * count))


def shuffled(players: Collection[int], lot: str) -> list[int]:
    """The players in an order drawn by lot, whatever order they came in."""
    numbers = dict(zip(sorted(players), random_numbers(lot, len(players)), strict=True))
    return sorted(numbers, key=numbers.__getitem__)
