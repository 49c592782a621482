"""Languages, numbers, dates and names, as people read and type them."""
