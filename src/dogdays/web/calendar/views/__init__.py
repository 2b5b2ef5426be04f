"""One module for each way to see the calendar."""
