"""The words for what the engine refuses."""

from games.engine.notation import NotationError
from games.engine.rules import IllegalMove


def reason_for(error: IllegalMove | NotationError) -> str:
    return str(error)
