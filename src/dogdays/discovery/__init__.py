"""Where a document leads: the rest of its list, its feeds, its calendar. Pure."""
