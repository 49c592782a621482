from elevens_site.moderation.admin import players, queue, words

__all__ = ["players", "queue", "words"]
