from games.models.attempts import Attempt, Ledger, Move
from games.models.races import Race, RaceOpened, SpareDeal
from games.models.rooms import Room, Seat

__all__ = ["Attempt", "Ledger", "Move", "Race", "RaceOpened", "Room", "Seat", "SpareDeal"]
