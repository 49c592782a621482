"""What a name may not say. It knows nothing of players or the database."""
