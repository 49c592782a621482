"""How the engine says no: with a code and arguments. `games/table/reasons.py` has the words."""


class EngineError(ValueError):
    def __init__(self, code: str, **arguments: str | int) -> None:
        super().__init__(code)
        self.code = code
        self.arguments = arguments
