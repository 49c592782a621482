"""What the site tells players, crawlers and link previews."""
