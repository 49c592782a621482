from prometheus_client import Counter, Histogram

moves = Counter("elevens_moves", "Moves stored")
refusals = Counter("elevens_refused_moves", "Moves refused")
commit_seconds = Histogram("elevens_commit_seconds", "Time to store one batch of moves")
