from games.admin import attempts, log, races, rooms

__all__ = ["attempts", "log", "races", "rooms"]
