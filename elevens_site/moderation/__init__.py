"""The rule for names, reports, and the queue in which moderators settle them."""
