"""The feed, which shows a changing scene to its watchers."""
