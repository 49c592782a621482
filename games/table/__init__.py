"""How cards, tables and refusals are shown and worded."""
