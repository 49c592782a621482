"""Which tables hold something about a player, for their download and for clearing up."""
