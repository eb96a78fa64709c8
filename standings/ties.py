"""Released names. The ranking is in `games`, where finals are seeded by it."""

from games.ranking import Parting, Placing, rank

__all__ = ["Parting", "Placing", "rank"]
