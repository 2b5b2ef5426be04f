"""The world's dog events in one calendar."""
