from tournament.models.branding import Branding, Picture
from tournament.models.categories_and_teams import Category, Team
from tournament.models.event import Event
from tournament.models.game import Game
from tournament.models.history import HistoryEntry
from tournament.models.scrubbing import PendingScrub
from tournament.models.staff import Invitation, Role, Staff

__all__ = [
    "Branding",
    "Category",
    "Event",
    "Game",
    "HistoryEntry",
    "Invitation",
    "PendingScrub",
    "Picture",
    "Role",
    "Staff",
    "Team",
]
