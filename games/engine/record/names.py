"""What format 3 adds to a player. Play and scoring never read it, and older formats pass over these keys."""

from msgspec import Struct
from msgspec.structs import asdict

from games.engine.facts import Name, Player


class Member(Struct, frozen=True, omit_defaults=True):
    first_name: Name = ""
    last_name: Name = ""


class NamedPlayer(Player, frozen=True):
    # It stands for both names.
    name: Name = ""
    members: tuple[Member, ...] = ()


def as_named(player: Player) -> NamedPlayer:
    return player if isinstance(player, NamedPlayer) else NamedPlayer(**asdict(player))


def simplest(player: Player) -> Player:
    """A plain player if that says as much, so that equal records compare equal."""
    if not isinstance(player, NamedPlayer) or player.name or player.members:
        return player
    return Player(*(getattr(player, name) for name in Player.__struct_fields__))
