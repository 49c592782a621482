from elevens_site.management.commands.serve import Command

# Django's own has no sockets, so no race could be played on it.
__all__ = ["Command"]
