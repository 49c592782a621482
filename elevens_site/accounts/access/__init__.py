"""What a session has proved, and which sessions a player has."""
