from games.deals import urls as deals
from games.play import urls as play
from games.practice import urls as practice
from games.replays import urls as replays

urlpatterns = [url for each in (play, deals, practice, replays) for url in each.urlpatterns]
sockets = play.sockets
