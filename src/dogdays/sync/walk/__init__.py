"""One source's night: from its address to its listings."""
