"""Running an installation: backups, chores, workers, checks and figures."""
