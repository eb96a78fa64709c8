"""An event's scoring settings, with the rulebook's values as defaults."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tournament.limits import MAX_GAMES, MAX_PEOPLE, MAX_POINTS, MAX_ROUNDS

Points = Annotated[int, Meta(ge=0, le=MAX_POINTS)]
GameCount = Annotated[int, Meta(ge=1, le=MAX_GAMES)]
Pairing = Literal["swiss", "lots"]


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] = 4  # §6.1
    pairing: Pairing = "swiss"
    win: Points = 3  # §3.2
    loss: Points = 1
    bye: Points = 2
    winner_bonus: Points = 5  # §3.3
    minimum_games: GameCount = 3  # §2.2
    counted_games: GameCount = 3  # §2.5
    podium: Annotated[int, Meta(ge=1, le=MAX_PEOPLE)] = 3  # §2.4
    opponents_points_break_ties: bool = False
    dropped_games_break_ties: bool = False

    def games_required(self, *, on_offer: int, own_cancelled: int = 0) -> int:
        """§2.2 for one person: never more games than there are, and one fewer for each of theirs that was cancelled."""
        return max(1, min(self.minimum_games - own_cancelled, on_offer))


RULEBOOK = Rules()
RULE_NAMES = Rules.__struct_fields__
