from tournament.models.event import Event
from tournament.models.game import Game
from tournament.models.history import HistoryEntry
from tournament.models.staff import Invitation, Role, Staff

__all__ = ["Event", "Game", "HistoryEntry", "Invitation", "Role", "Staff"]
