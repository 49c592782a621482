import logging
import re

# Reset links, room codes and invitations are secrets that travel in a path.
_SECRET = re.compile(r"(/accounts/reset/|/races/|/leagues/join/)\S+")


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(r"\1…", super().format(record))
