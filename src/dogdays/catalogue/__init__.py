"""One catalogue out of many sources: listings are stored per source, and events are derived from them."""
