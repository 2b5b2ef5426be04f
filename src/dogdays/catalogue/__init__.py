"""Stored listings, and the public events derived from them."""
