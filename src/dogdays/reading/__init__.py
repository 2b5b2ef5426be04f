"""A document to listings. Pure: no network, database or clock."""
