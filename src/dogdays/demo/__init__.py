"""A dozen invented club sites, for trying dogdays without touching the real web."""
