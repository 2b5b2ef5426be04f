"""A site's night, uploads, the schedule and the workers."""
