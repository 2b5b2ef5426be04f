"""Pages for the people who run calendars."""
