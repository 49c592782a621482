"""Playing a race: its page, its socket, and the storing and judging of moves."""
