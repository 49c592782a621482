from django.db import models


class JobState(models.Model):
    """Where processes agree on whose turn it is to run a job. See `operations/jobs.py`."""

    name = models.CharField(max_length=40, primary_key=True)
    free_at = models.DateTimeField(help_text="Until then it is running, or resting after a run.")
    holder = models.CharField(max_length=32, blank=True)
    succeeded_at = models.DateTimeField(null=True)
    error = models.TextField(blank=True, help_text="Of the last run, if it failed.")

    def __str__(self) -> str:
        return self.name


class MailFailure(models.Model):
    """An email that was not sent. It says nothing of whom it was for."""

    at = models.DateTimeField()
    reason = models.CharField(max_length=80)

    def __str__(self) -> str:
        return self.reason
