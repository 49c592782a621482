from datetime import timedelta

from django.utils.translation import gettext

from games.lib import threads
from games.lib.refusals import Refusal
from games.models.races import today
from leaderboards.boards.scenes import BoardScene
from leaderboards.leagues.roster import league_of
from leaderboards.live import feed
from leaderboards.live.sockets import WatchSocket
from leaderboards.ranking.seasons import Season


class BoardSocket(WatchSocket):
    async def choose_scene(self) -> feed.Scene:
        route = self.route
        when, league_id, player_id = route.get("when"), route.get("league_id"), None
        if isinstance(when, str):
            season = Season.read(when)
            when, is_live = season.key, season.is_current
        else:
            is_live = when in (None, today(), today() - timedelta(1))
        if not is_live:
            raise Refusal(gettext("That leaderboard is not live."))
        if league_id:
            player_id = await self.identify()
            await threads.reading(league_of, player_id, league_id)
        # A place is public, so the page just says whose it wants and no sign-in is looked up.
        you = self.query.get("you", "")[:18]
        self.viewer = feed.Viewer(player_id, int(you) if you.isdecimal() else None)
        return BoardScene(route["game"], when, league_id)
