"""Pages for the staff of an installation."""
