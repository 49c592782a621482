"""What a racer is shown when their game ends."""
