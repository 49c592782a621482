"""Leaderboards as pages, sockets and the API."""
