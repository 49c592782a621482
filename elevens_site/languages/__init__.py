"""Which language a visitor gets, and the catalogues that hold its words."""
