"""Who ranks where, and with how many points."""
