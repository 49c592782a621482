from leaderboards.models.fields import Field
from leaderboards.models.leagues import League, Membership
from leaderboards.models.quick import Entry
from leaderboards.models.ratings import Rating, RatingChange
from leaderboards.models.totals import Total

__all__ = ["Entry", "Field", "League", "Membership", "Rating", "RatingChange", "Total"]
