"""How good each player is at each game, by their quick races."""
