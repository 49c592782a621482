"""Transactions, shared commits and prepared queries."""
