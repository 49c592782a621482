"""Names that are not allowed, reports, and the queue in which moderators meet them."""
