"""Which listings of different sources are the same event. Pure."""
