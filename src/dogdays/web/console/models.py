"""What the console remembers for itself. It holds no word from a source, so a purge has no work here."""

from django.db import models


class SetAside(models.Model):
    """An inbox item that staff have seen. It stays out of the inbox while its mark stays the same."""

    item = models.CharField(max_length=40, primary_key=True)
    mark = models.CharField(max_length=16)


class Mailing(models.Model):
    """The claim on one day's digest or one week's summary, which only one process gets."""

    name = models.CharField(max_length=32, primary_key=True)
    claimed_at = models.DateTimeField()
    done = models.BooleanField(default=False)
