from games.admin import attempts, log, races

__all__ = ["attempts", "log", "races"]
