"""Sockets on which a page watches a scene. They take no message but a pulse."""

from datetime import timedelta

from games import threads
from games.models.races import today
from games.refusals import Refusal
from games.sockets import SIGNED_OUT, Socket
from leaderboards import feed
from leaderboards.leagues import league_of
from leaderboards.scenes import BoardScene
from leaderboards.seasons import Season


class WatchSocket(Socket):
    kind = "watch"
    scene: feed.Scene | None = None
    viewer = feed.Viewer()
    _shown = _shown_own = ""

    async def choose_scene(self) -> feed.Scene:
        raise NotImplementedError

    async def admit(self) -> bool:
        try:
            self.scene = await self.choose_scene()
        except Refusal:
            return False
        return True

    async def greet(self) -> None:
        if self.scene:
            await feed.watch(self.scene, self)

    def leave(self) -> None:
        super().leave()
        if self.scene:
            feed.unwatch(self.scene, self)

    async def show(self, picture: feed.Picture) -> None:
        if self.viewer in picture.barred:
            self.leave()
            await self.close(SIGNED_OUT)
            return
        own = picture.own.get(self.viewer, self._shown_own)
        text = picture.shared if picture.shared != self._shown else ""
        if own != self._shown_own:
            text += own
        self._shown, self._shown_own = picture.shared, own
        if text:
            await self.send(text)


class BoardSocket(WatchSocket):
    async def choose_scene(self) -> feed.Scene:
        route = self.scope["url_route"]["kwargs"]
        when, league_id, player_id = route.get("when"), route.get("league_id"), None
        if isinstance(when, str):
            season = Season.read(when)
            when, is_live = season.key, season.is_current
        else:
            is_live = when in (None, today(), today() - timedelta(1))
        if not is_live:
            raise Refusal("That board is not live.")
        if league_id:
            player_id = await threads.reading(self.identify)
            await threads.reading(league_of, player_id, league_id)
        # A place is public, so the page just says whose it wants and no sign-in is looked up.
        you = self.query.get("you", "")[:18]
        self.viewer = feed.Viewer(player_id, int(you) if you.isdecimal() else None)
        return BoardScene(route["game"], when, league_id)
