"""Game records, and watching them."""
