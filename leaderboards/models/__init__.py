from leaderboards.models.leagues import League, Membership
from leaderboards.models.totals import Total

__all__ = ["League", "Membership", "Total"]
