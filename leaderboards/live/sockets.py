"""Sockets on which a page watches a scene. They take no message but a pulse."""

from games.lib.refusals import Refusal
from games.lib.sockets import SIGNED_OUT, Socket
from leaderboards.live import feed


class WatchSocket(Socket):
    kind = "watch"
    scene: feed.Scene | None = None
    viewer = feed.Viewer()
    _shown = _shown_own = _shown_setting = ""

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
        if picture.setting != self._shown_setting:
            text, self._shown_setting = picture.setting + picture.shared, picture.setting
        if own != self._shown_own:
            text += own
        self._shown, self._shown_own = picture.shared, own
        if text:
            await self.send(text)
