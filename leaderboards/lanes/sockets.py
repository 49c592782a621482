from django.utils import timezone
from django.utils.translation import gettext

from games.lib import threads
from games.lib.refusals import Refusal
from games.races.attempts import epoch_ms, find_attempt
from leaderboards.lanes.rivals import line_up
from leaderboards.lanes.scenes import LanesScene, part
from leaderboards.live import feed
from leaderboards.live.sockets import WatchSocket


class LanesSocket(WatchSocket):
    """A racer's own feed. Its work is on the drawing thread, for which no table's cards wait."""

    _line_up = ""

    async def choose_scene(self) -> feed.Scene:
        return await threads.drawing(self._enter, await self.identify())

    def _enter(self, player_id: int | None) -> LanesScene:
        attempt = find_attempt(self.route["attempt_id"])
        if attempt is None or attempt.player_id != player_id:
            raise Refusal(gettext("That is not your game."))
        # The table's own socket counts for this tab, and tells it when the sign-in ends.
        self.sign_in = None
        self.viewer = feed.Viewer(row_id=attempt.pk)
        if not attempt.race.rules.starts_together:
            ghost = self.query.get("ghost", "")[:18]
            ghost_id = int(ghost) if ghost.isdecimal() else None
            self._line_up = part("line-up", line_up(attempt, ghost_id, epoch_ms(timezone.now())))
        return LanesScene(attempt.race)

    async def greet(self) -> None:
        if self._line_up:
            await self.send(self._line_up)
            self._line_up = ""
        await super().greet()
