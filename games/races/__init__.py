"""The life of a race and its attempts, from the start to the close and any verdict."""
