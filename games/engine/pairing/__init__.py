"""Pairs one field for one round, meeting the aims of the draw in their order.

They are the fewest repeats, team-mates who meet and players on a side that they must not have; the bye's points; the
squared gaps in points; the most changes of side; the bye holder's byes in other games; and the lot.

In an odd field the bye is a match against BYE, so a second bye is just a rematch.
"""

from games.engine.pairing.field import BYE, Field, Pair
from games.engine.pairing.huge import piecemeal
from games.engine.pairing.matching import best_among
from games.engine.pairing.plain import in_bands, neighbours
from games.engine.pairing.sides import cost_with_teams_and_sides, with_sides
from games.engine.pairing.small import best_of_all

__all__ = ["BYE", "LOOK_AHEAD_UP_TO", "Field", "Pair", "pair_field", "with_sides"]

LOOK_AHEAD_UP_TO = 10
_EXACT_UP_TO = 500


def pair_field(field: Field) -> list[Pair]:
    """The round's pairs, lower number first.

    They are the best there are, except in a field of over 500 with teams or sides: see `piecemeal`.
    """
    plain = field.sides is None and not any(field.teams.values())
    cost = field.cost if plain else cost_with_teams_and_sides(field)
    if len(field.points) <= LOOK_AHEAD_UP_TO:
        return best_of_all(field, cost)
    if plain:
        return neighbours(field) or in_bands(field)
    if len(field.points) <= _EXACT_UP_TO:
        return best_among(field, field.entrants, cost)
    return piecemeal(field, cost)
