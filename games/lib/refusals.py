class Refusal(Exception):
    """An action that cannot be done, in words for the player. Pages show it with `status`."""

    def __init__(self, reason: str, status: int = 409, retry_after_s: int = 0) -> None:
        super().__init__(reason)
        self.status = status
        self.retry_after_s = retry_after_s
