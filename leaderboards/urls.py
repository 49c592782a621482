from leaderboards.boards import urls as boards
from leaderboards.home import urls as home
from leaderboards.lanes import urls as lanes
from leaderboards.leagues import urls as leagues
from leaderboards.profiles import urls as profiles
from leaderboards.quick import urls as quick
from leaderboards.ratings import urls as ratings
from leaderboards.results import urls as results
from leaderboards.rooms import urls as rooms

_FEATURES = (home, boards, results, profiles, lanes, quick, ratings, rooms, leagues)

urlpatterns = [url for feature in _FEATURES for url in feature.urlpatterns]
sockets = [url for feature in _FEATURES for url in getattr(feature, "sockets", ())]
